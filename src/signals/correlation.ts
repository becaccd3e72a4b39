import type { Series, Span } from "./series.ts";
import { twoTailedP } from "./student-t.ts";

export interface Correlation {
  pairs: number;
  /** Pearson's. NaN with fewer than three pairs, or if either side is constant. */
  r: number;
}

/** Variation below this share of a series' size is rounding error, as in a smoothed constant. */
const NOISE_FLOOR = 1e-12;

/** Pairs `a` at each second of the window with `b` at `lag` seconds later, which may be outside the window. */
export function correlate(a: Series, b: Series, window: Span, lag: number): Correlation {
  const end = Math.min(window.end, a.length, b.length - lag);
  let second = Math.max(window.start, -lag);
  while (second < end && Number.isNaN((a[second] as number) + (b[second + lag] as number))) second++;
  if (second >= end) return { pairs: 0, r: Number.NaN };
  // Measuring from the first pair keeps one pass accurate, however far from zero the values are.
  const originA = a[second] as number;
  const originB = b[second + lag] as number;
  let pairs = 0;
  let sumX = 0;
  let sumY = 0;
  let sumXX = 0;
  let sumYY = 0;
  let sumXY = 0;
  for (; second < end; second++) {
    const x = (a[second] as number) - originA;
    const y = (b[second + lag] as number) - originB;
    const product = x * y;
    if (Number.isNaN(product)) continue;
    pairs++;
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumYY += y * y;
    sumXY += product;
  }
  const spreadX = sumXX - (sumX * sumX) / pairs;
  const spreadY = sumYY - (sumY * sumY) / pairs;
  if (pairs < 3 || isConstant(spreadX, originA, pairs) || isConstant(spreadY, originB, pairs)) {
    return { pairs, r: Number.NaN };
  }
  const r = (sumXY - (sumX * sumY) / pairs) / Math.sqrt(spreadX * spreadY);
  return { pairs, r: Math.max(-1, Math.min(1, r)) };
}

function isConstant(spread: number, level: number, count: number): boolean {
  return Math.sqrt(Math.max(spread, 0) / count) <= NOISE_FLOOR * Math.max(Math.abs(level), 1);
}

/** Two-tailed, for `pairs` that are independent of each other. Two or fewer can show nothing. */
export function pValue({ r, pairs }: Correlation): number {
  if (Number.isNaN(r)) return Number.NaN;
  if (pairs <= 2) return 1;
  return twoTailedP(r * Math.sqrt((pairs - 2) / (1 - r * r)), pairs - 2);
}
