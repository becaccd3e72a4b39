import type { Series, Span } from "./series.ts";

export interface Extreme {
  second: number;
  type: "peak" | "nadir";
  value: number;
  prominence: number;
}

interface ExtremeSearch {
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

/** The prominent tops, and the lowest value before the first, between each two and after the last. */
interface Relief {
  seconds: number[];
  heights: number[];
  valleys: number[];
}

/**
 * A top is prominent enough just when the series climbs to it by `least` and then drops as far, so lesser wiggles are
 * passed over. Equal tops with no such drop between them all count. `sign` -1 mirrors the series.
 */
function reliefOf(values: Series, window: Span, sign: number, least: number): Relief {
  const end = Math.min(window.end, values.length);
  const seconds: number[] = [];
  const heights: number[] = [];
  const valleys: number[] = [];
  let low = Number.POSITIVE_INFINITY;
  // NaN until the series has climbed far enough. The first `tops` of `seconds` include those at this height.
  let high = Number.NaN;
  let tops = 0;
  let previous = Number.NaN;
  for (let second = window.start; second < end; second++) {
    const value = sign * (values[second] as number);
    if (Number.isNaN(value)) continue;
    if (Number.isNaN(high) ? value - low >= least : value > high) {
      high = value;
      tops = heights.length;
      seconds[tops++] = second;
    } else if (value === high) {
      // A flat top is reported at its last second.
      seconds[previous === high ? tops - 1 : tops++] = second;
    } else if (high - value >= least) {
      for (; heights.length < tops; low = Number.POSITIVE_INFINITY) {
        heights.push(high);
        valleys.push(low);
      }
      high = Number.NaN;
    }
    if (Number.isNaN(high)) low = Math.min(low, value);
    previous = value;
  }
  valleys.push(low);
  return { seconds, heights, valleys };
}

function prominent(values: Series, window: Span, type: Extreme["type"], least: number): Extreme[] {
  const sign = type === "peak" ? 1 : -1;
  const { seconds, heights, valleys } = reliefOf(values, window, sign, least * (1 - TOLERANCE));
  const left = lowsBeforeHigher(heights, valleys, 1);
  const right = lowsBeforeHigher(heights, valleys.slice(1), -1);
  return heights.map((height, top) => ({
    second: seconds[top] as number,
    type,
    value: sign * height,
    prominence: height - Math.max(left[top] as number, right[top] as number),
  }));
}

/**
 * For each top, the lowest valley passed on walking back against `direction` to a higher top or the edge, in one pass.
 * `valleys` holds the one that each top's walk meets first.
 */
function lowsBeforeHigher(heights: number[], valleys: number[], direction: 1 | -1): Float64Array {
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
  const kept = new Uint8Array(blocked.length);
  for (const { second } of candidates.toSorted((a, b) => b.prominence - a.prominence)) {
    if (blocked[second] === 1) continue;
    blocked.fill(1, Math.max(second - separation + 1, 0), second + separation);
    kept[second] = 1;
  }
  return candidates.filter(({ second }) => kept[second] === 1);
}
