import type { Series, Span } from "./series.ts";
import { summarise } from "./statistics.ts";

export type PlateauRule =
  /** Within `tolerance` of `center`. */
  | { method: "absolute"; center: number; tolerance: number }
  /** At least `deviations` SDs above the window's mean: high, but not necessarily level. */
  | { method: "relative"; deviations: number }
  /** Within `tolerance` of one level, whichever that is. */
  | { method: "flat"; tolerance: number };

/** Edges are included, and 0.7 + 0.1 falls a hair short of 0.8. */
const EDGE = 1e-9;

/** Unbroken runs of at least `minSeconds`. One second without a value ends a run. */
export function findPlateaus(values: Series, window: Span, rule: PlateauRule, minSeconds: number): Span[] {
  const cut = values.subarray(window.start, window.end);
  return runsOf(cut, rule, minSeconds).map(({ start, end }) => ({
    start: start + window.start,
    end: end + window.start,
  }));
}

function runsOf(values: Series, rule: PlateauRule, minSeconds: number): Span[] {
  if (rule.method === "flat") return levelRuns(values, 2 * rule.tolerance + EDGE, minSeconds);
  if (rule.method === "absolute") {
    return runsWithin(values, rule.center - rule.tolerance - EDGE, rule.center + rule.tolerance + EDGE, minSeconds);
  }
  const { mean, sd } = summarise(values);
  return runsWithin(values, mean + rule.deviations * sd - EDGE, Number.POSITIVE_INFINITY, minSeconds);
}

function runsWithin(values: Series, low: number, high: number, minSeconds: number): Span[] {
  const runs: Span[] = [];
  let start = 0;
  for (let second = 0; second <= values.length; second++) {
    const value = second < values.length ? (values[second] as number) : Number.NaN;
    if (value >= low && value <= high) continue;
    if (second - start >= minSeconds) runs.push({ start, end: second });
    start = second + 1;
  }
  return runs;
}

/** The earliest run that is long enough and spans no more than `range`, taken as far as it goes; then the next. */
function levelRuns(values: Series, range: number, minSeconds: number): Span[] {
  const runs: Span[] = [];
  const highest = new SlidingExtreme(values, 1);
  const lowest = new SlidingExtreme(values, -1);
  let start = 0;
  for (let second = 0; second <= values.length; second++) {
    const isGap = second === values.length || Number.isNaN(values[second]);
    if (!isGap) {
      highest.add(second);
      lowest.add(second);
      if (highest.since(start) - lowest.since(start) <= range) continue;
    }
    if (second - start >= minSeconds) {
      runs.push({ start, end: second });
      start = second;
    }
    if (isGap) start = second + 1;
    else while (highest.since(start) - lowest.since(start) > range) start++;
  }
  return runs;
}

/** The highest value (or with `sign` -1 the lowest) of a window whose ends only move forward. */
class SlidingExtreme {
  private readonly values: Series;
  private readonly sign: number;
  private readonly contenders: Int32Array;
  private head = 0;
  private tail = 0;

  constructor(values: Series, sign: 1 | -1) {
    this.values = values;
    this.sign = sign;
    this.contenders = new Int32Array(values.length);
  }

  add(second: number): void {
    const height = this.sign * (this.values[second] as number);
    while (this.tail > this.head && this.sign * this.valueAt(this.tail - 1) <= height) this.tail--;
    this.contenders[this.tail++] = second;
  }

  since(start: number): number {
    while ((this.contenders[this.head] as number) < start) this.head++;
    return this.valueAt(this.head);
  }

  private valueAt(place: number): number {
    return this.values[this.contenders[place] as number] as number;
  }
}
