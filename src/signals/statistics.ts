import type { Series } from "./series.ts";

/** Whatever cannot be computed is NaN. */
export interface Summary {
  count: number;
  mean: number;
  /** Of a sample: divided by n - 1. */
  sd: number;
  min: number;
  max: number;
}

export function summarise(values: Series): Summary {
  let count = 0;
  let sum = 0;
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (count === 0) return { count, mean: Number.NaN, sd: Number.NaN, min: Number.NaN, max: Number.NaN };
  // A long sum drifts, and the mean of equal values must not land beside them.
  const mean = min === max ? min : sum / count;
  let squares = 0;
  for (let index = 0; index < values.length; index++) {
    const deviation = (values[index] as number) - mean;
    if (!Number.isNaN(deviation)) squares += deviation * deviation;
  }
  return { count, mean, sd: Math.sqrt(squares / (count - 1)), min, max };
}

export function median(values: Series): number {
  const present = new Float64Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    if (!Number.isNaN(value)) present[count++] = value;
  }
  if (count === 0) return Number.NaN;
  const upper = select(present, count, count >> 1);
  if (count % 2 === 1) return upper;
  let lower = present[0] as number;
  for (let index = 1; index < count >> 1; index++) lower = Math.max(lower, present[index] as number);
  return (lower + upper) / 2;
}

/** Unlucky pivots could make selection quadratic, so after this many the rest is sorted. */
const MOST_PIVOTS = 30;

/** The value of that rank among the first `count`, which are rearranged so that none before it is larger. */
function select(values: Float64Array, count: number, rank: number): number {
  let low = 0;
  let high = count - 1;
  for (let pivots = 0; low < high && pivots < MOST_PIVOTS; pivots++) {
    const pivot = values[rank] as number;
    let left = low;
    let right = high;
    while (left <= right) {
      while ((values[left] as number) < pivot) left++;
      while ((values[right] as number) > pivot) right--;
      if (left > right) break;
      const swapped = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = swapped;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  if (low < high) values.subarray(low, high + 1).sort();
  return values[rank] as number;
}

/** The mean and SD at each position, across cuts of one length. */
export function summariseAcross(cuts: Series[]): { mean: Series; sd: Series } {
  const length = cuts[0]?.length ?? 0;
  const mean = new Float64Array(length);
  const sd = new Float64Array(length);
  const column = new Float64Array(cuts.length);
  for (let position = 0; position < length; position++) {
    for (let row = 0; row < cuts.length; row++) column[row] = (cuts[row] as Series)[position] as number;
    const summary = summarise(column);
    mean[position] = summary.mean;
    sd[position] = summary.sd;
  }
  return { mean, sd };
}
