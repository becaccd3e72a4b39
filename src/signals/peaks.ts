import type { Series, Span } from "./series.ts";

export interface Extreme {
  second: number;
  type: "peak" | "nadir";
  value: number;
  prominence: number;
}

export interface ExtremeSearch {
  types: Extreme["type"][];
  minProminence: number;
  /** Seconds that must lie between two of one type. The more prominent is kept. */
  minSeparation: number;
}

/** 0.3 - 0.1 is a hair under 0.2, and should still count as that prominent. */
const TOLERANCE = 1e-9;

/** In time order. */
export function findExtremes(values: Series, window: Span, search: ExtremeSearch): Extreme[] {
  const turns = turningPoints(values, window);
  return search.types
    .flatMap((type) => keepSeparated(prominentTurns(values, turns, type, search.minProminence), search.minSeparation))
    .sort((a, b) => a.second - b.second);
}

/**
 * The seconds of the first value, the last, and those that start a move against the one before. Nothing between them
 * can be an extreme or change a prominence. A level stretch is represented by its last second, and counts as a turn
 * even on a slope: a peak need only be as high as its left neighbour.
 */
function turningPoints(values: Series, window: Span): Int32Array {
  const end = Math.min(window.end, values.length);
  const turns = new Int32Array(Math.max(end - window.start, 0));
  let count = 0;
  let latest = -1;
  let before = Number.NaN;
  let here = Number.NaN;
  for (let second = window.start; second < end; second++) {
    const next = values[second] as number;
    if (Number.isNaN(next)) continue;
    if (latest >= 0 && (count === 0 || (here >= before && here > next) || (here <= before && here < next))) {
      turns[count++] = latest;
    }
    before = here;
    here = next;
    latest = second;
  }
  if (latest >= 0) turns[count++] = latest;
  return turns.subarray(0, count);
}

function prominentTurns(values: Series, turns: Int32Array, type: Extreme["type"], least: number): Extreme[] {
  const sign = type === "peak" ? 1 : -1;
  const heights = new Float64Array(turns.length);
  for (let turn = 0; turn < turns.length; turn++) heights[turn] = sign * (values[turns[turn] as number] as number);
  const left = lowsBeforeHigher(heights, 1);
  const right = lowsBeforeHigher(heights, -1);
  const found: Extreme[] = [];
  for (let turn = 1; turn < turns.length - 1; turn++) {
    const height = heights[turn] as number;
    const prominence = height - Math.max(left[turn] as number, right[turn] as number);
    if (height > (heights[turn + 1] as number) && prominence >= least * (1 - TOLERANCE)) {
      found.push({ second: turns[turn] as number, type, value: sign * height, prominence });
    }
  }
  return found;
}

/** For each point, the lowest passed on walking back against `direction` to a higher one or the edge. One pass. */
function lowsBeforeHigher(heights: Float64Array, direction: 1 | -1): Float64Array {
  const lows = new Float64Array(heights.length);
  const unbeaten = new Int32Array(heights.length);
  let depth = 0;
  for (let index = direction === 1 ? 0 : heights.length - 1; index >= 0 && index < heights.length; index += direction) {
    const height = heights[index] as number;
    let low = height;
    while (depth > 0 && (heights[unbeaten[depth - 1] as number] as number) <= height) {
      const passed = lows[unbeaten[--depth] as number] as number;
      if (passed < low) low = passed;
    }
    lows[index] = low;
    unbeaten[depth++] = index;
  }
  return lows;
}

/** From the most prominent to the least, the earlier first on a tie. Each second is blocked twice at most. */
function keepSeparated(candidates: Extreme[], separation: number): Extreme[] {
  const blocked = new Uint8Array((candidates.at(-1)?.second ?? 0) + 1);
  return candidates
    .sort((a, b) => b.prominence - a.prominence)
    .filter(({ second }) => {
      if (blocked[second] === 1) return false;
      blocked.fill(1, Math.max(second - separation + 1, 0), second + separation);
      return true;
    });
}
