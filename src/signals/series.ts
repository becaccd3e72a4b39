/** One value for each elapsed second of an activity. NaN stands for a second with no value. */
export type Series = Float64Array;

/** Seconds from `start` up to but excluding `end`. */
export interface Span {
  start: number;
  end: number;
}

export function emptySeries(length: number): Series {
  return new Float64Array(length).fill(Number.NaN);
}

export function countValues(values: Series): number {
  let count = 0;
  for (let second = 0; second < values.length; second++) if (!Number.isNaN(values[second])) count++;
  return count;
}

/** Means of `size` seconds at a time. A bucket with no value has none, and the last may be short. */
export function downsample(values: Series, size: number): Series {
  if (size === 1) return values;
  const means = new Float64Array(Math.ceil(values.length / size));
  for (let bucket = 0; bucket < means.length; bucket++)
    means[bucket] = meanOf(values, bucket * size, (bucket + 1) * size);
  return means;
}

/** NaN if there is no value from `start` up to `end`, which may lie beyond the series. */
export function meanOf(values: Series, start = 0, end = values.length): number {
  const stop = Math.min(end, values.length);
  let sum = 0;
  let count = 0;
  for (let second = Math.max(start, 0); second < stop; second++) {
    const value = values[second] as number;
    if (Number.isNaN(value)) continue;
    sum += value;
    count++;
  }
  return sum / count;
}

/** The span in full, without values where it reaches beyond either end of the series. */
export function paddedCut(values: Series, { start, end }: Span): Series {
  const cut = emptySeries(end - start);
  if (end > 0) cut.set(values.subarray(Math.max(start, 0), end), Math.max(-start, 0));
  return cut;
}

/** Copies of two series of one length, each with a value only where both have one. */
export function whereBothKnown(first: Series, second: Series): [Series, Series] {
  const [a, b] = [first.slice(), second.slice()];
  for (let at = 0; at < a.length; at++) {
    if (Number.isNaN((a[at] as number) + (b[at] as number))) a[at] = b[at] = Number.NaN;
  }
  return [a, b];
}
