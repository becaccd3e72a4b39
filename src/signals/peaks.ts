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
  const ofType = (type: Extreme["type"]): Extreme[] =>
    keepSeparated(prominent(values, window, type, search.minProminence), search.minSeparation);
  return search.types.flatMap(ofType).sort((a, b) => a.second - b.second);
}

/** Local tops, and the lowest value before the first, between each two and after the last. Nothing else matters. */
interface Relief {
  seconds: Int32Array;
  heights: Float64Array;
  valleys: Float64Array;
}

/** A top is at least as high as the value before it and higher than the one after. `sign` -1 mirrors the series. */
function reliefOf(values: Series, window: Span, sign: number): Relief {
  const end = Math.min(window.end, values.length);
  const most = (Math.max(end - window.start, 0) >> 1) + 1;
  const seconds = new Int32Array(most);
  const heights = new Float64Array(most);
  const valleys = new Float64Array(most);
  let count = 0;
  let latest = 0;
  let before = Number.NaN;
  let here = Number.NaN;
  let low = Number.POSITIVE_INFINITY;
  for (let second = window.start; second < end; second++) {
    const next = sign * (values[second] as number);
    if (Number.isNaN(next)) continue;
    if (here >= before && here > next) {
      seconds[count] = latest;
      heights[count] = here;
      valleys[count++] = low;
      low = next;
    } else if (next < low) low = next;
    before = here;
    here = next;
    latest = second;
  }
  valleys[count] = low;
  return { seconds, heights: heights.subarray(0, count), valleys };
}

function prominent(values: Series, window: Span, type: Extreme["type"], least: number): Extreme[] {
  const sign = type === "peak" ? 1 : -1;
  const { seconds, heights, valleys } = reliefOf(values, window, sign);
  const left = lowsBeforeHigher(heights, valleys, 1);
  const right = lowsBeforeHigher(heights, valleys.subarray(1), -1);
  const found: Extreme[] = [];
  for (let top = 0; top < heights.length; top++) {
    const height = heights[top] as number;
    const prominence = height - Math.max(left[top] as number, right[top] as number);
    if (prominence >= least * (1 - TOLERANCE)) {
      found.push({ second: seconds[top] as number, type, value: sign * height, prominence });
    }
  }
  return found;
}

/**
 * For each top, the lowest valley passed on walking back against `direction` to a higher top or the edge, in one pass.
 * `valleys` holds the one that each top's walk meets first.
 */
function lowsBeforeHigher(heights: Float64Array, valleys: Float64Array, direction: 1 | -1): Float64Array {
  const lows = new Float64Array(heights.length);
  const unbeaten = new Int32Array(heights.length);
  let depth = 0;
  for (let top = direction === 1 ? 0 : heights.length - 1; top >= 0 && top < heights.length; top += direction) {
    const height = heights[top] as number;
    let low = valleys[top] as number;
    while (depth > 0 && (heights[unbeaten[depth - 1] as number] as number) <= height) {
      const passed = lows[unbeaten[--depth] as number] as number;
      if (passed < low) low = passed;
    }
    lows[top] = low;
    unbeaten[depth++] = top;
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
