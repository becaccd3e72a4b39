import type { Series, Span } from "./series.ts";
import { median, type Summary, summarise } from "./statistics.ts";

export interface Epoch extends Summary {
  /** NaN unless it was asked for. */
  median: number;
  /** Seconds left out, whether or not they had a value. */
  excluded: number;
}

/** Back to back from the start of `window`. The last may be short. */
export function epochSpans(window: Span, seconds: number): Span[] {
  const spans: Span[] = [];
  for (let start = window.start; start < window.end; start += seconds) {
    spans.push({ start, end: Math.min(start + seconds, window.end) });
  }
  return spans;
}

/** 1 for each of the first `length` seconds that a span covers. Overlaps cost nothing extra. */
export function coveredSeconds(spans: Span[], length: number): Uint8Array {
  const covered = new Uint8Array(length);
  let reached = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    covered.fill(1, Math.max(start, reached), end);
    reached = Math.max(reached, end);
  }
  return covered;
}

/** `spans` are as `epochSpans` gives them, and `excluded` as `coveredSeconds` does. */
export function epochStatistics(values: Series, spans: Span[], excluded: Uint8Array, withMedian: boolean): Epoch[] {
  const first = spans[0]?.start ?? 0;
  const kept = values.slice(first, spans.at(-1)?.end ?? 0);
  return spans.map(({ start, end }) => {
    let removed = 0;
    for (let second = start; second < Math.min(end, excluded.length); second++) {
      if (excluded[second] === 0) continue;
      kept[second - first] = Number.NaN;
      removed++;
    }
    const epoch = kept.subarray(start - first, end - first);
    const { count, mean, sd, min, max } = summarise(epoch);
    return { count, mean, sd, min, max, median: withMedian ? median(epoch) : Number.NaN, excluded: removed };
  });
}
