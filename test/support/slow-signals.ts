// Each function as its definition reads, with no thought for speed. Null is a second without a value.
type Values = (number | null)[];
type Span = { start: number; end: number };

const present = (values: Values) => values.filter((value) => value !== null);
export const inSpans = (spans: Span[], second: number) =>
  spans.some(({ start, end }) => second >= start && second < end);

export function mean(values: Values) {
  const numbers = present(values);
  return numbers.length === 0 ? null : numbers.reduce((sum, value) => sum + value) / numbers.length;
}

export function statistics(values: Values) {
  const sorted = present(values).sort((a, b) => a - b);
  const count = sorted.length;
  const squares = sorted.reduce((sum, value) => sum + (value - mean(sorted)) ** 2, 0);
  return {
    count,
    mean: mean(sorted),
    sd: count < 2 ? null : Math.sqrt(squares / (count - 1)),
    min: sorted[0] ?? null,
    max: sorted.at(-1) ?? null,
    median: count % 2 === 1 ? sorted[(count - 1) / 2] : mean(sorted.slice(count / 2 - 1, count / 2 + 1)),
  };
}

export function trailingMean(values: Values, seconds: number, pauses: Span[]) {
  return values.map((_, second) => {
    const window: Values = [];
    for (let at = second; at >= 0 && at > second - seconds && !inSpans(pauses, at); at--) window.push(values[at]);
    return mean(window);
  });
}

export function slope(values: Values, pauses: Span[]) {
  return values.map((here, second) => {
    const [previous, next] = [values[second - 1] ?? null, values[second + 1] ?? null];
    if (inSpans(pauses, second)) return null;
    if (previous !== null && next !== null) return (next - previous) / 2;
    if (here !== null && next !== null) return next - here;
    return here !== null && previous !== null ? here - previous : null;
  });
}

const samplesIn = (values: Values, { start, end }: Span) =>
  values
    .map((value, second) => ({ value, second }))
    .filter((s) => s.value !== null && s.second >= start && s.second < end);

export function crossings(values: Values, window: Span, threshold: number, minSeconds: number, pauses: Span[]) {
  const samples = samplesIn(values, window);
  return samples.slice(1).flatMap(({ value, second }, index) => {
    const before = samples[index].value;
    const rising = before < threshold && threshold <= value;
    if (!rising && !(before > threshold && threshold >= value)) return [];
    const held = values.filter((_, at) => at >= second && !inSpans(pauses, at)).slice(0, minSeconds);
    if (held.length < minSeconds || (minSeconds > 1 && present(held).length < 2)) return [];
    if (present(held).some((later) => (rising ? later < threshold : later > threshold))) return [];
    return [{ second, direction: rising ? "rising" : "falling", value }];
  });
}

export function extremes(values: Values, window: Span, type: string, minProminence: number, separation: number) {
  const samples = samplesIn(values, window);
  const heights = samples.map(({ value }) => (type === "peak" ? value : -value));
  const lowest = (from: number, step: number) => {
    let low = heights[from];
    for (let at = from; heights[at] <= heights[from]; at += step) low = Math.min(low, heights[at]);
    return low;
  };
  const candidates = samples
    .map((sample, at) => ({ ...sample, type, prominence: heights[at] - Math.max(lowest(at, -1), lowest(at, 1)) }))
    .filter(
      ({ prominence }, at) =>
        heights[at] >= heights[at - 1] && heights[at] > heights[at + 1] && prominence >= minProminence,
    )
    .sort((a, b) => b.prominence - a.prominence || a.second - b.second);
  const kept: typeof candidates = [];
  for (const candidate of candidates) {
    if (kept.every(({ second }) => Math.abs(second - candidate.second) >= separation)) kept.push(candidate);
  }
  return kept.sort((a, b) => a.second - b.second);
}

/** From each second, the longest run that `qualifies`; one that is long enough is taken and skipped. */
export function runs(values: Values, window: Span, minSeconds: number, qualifies: (run: number[]) => boolean) {
  const found: Span[] = [];
  const last = Math.min(window.end, values.length);
  for (let start = window.start; start < last; start++) {
    let end = start;
    while (end < last && values[end] !== null && qualifies(values.slice(start, end + 1))) end++;
    if (end - start < minSeconds) continue;
    found.push({ start, end });
    start = end - 1;
  }
  return found;
}

export function correlation(a: Values, b: Values, window: Span, lag: number) {
  const paired = samplesIn(a, window).filter(({ second }) => (b[second + lag] ?? null) !== null);
  const xs = paired.map(({ value }) => value);
  const ys = paired.map(({ second }) => b[second + lag]);
  const [x, y] = [statistics(xs), statistics(ys)];
  if (xs.length < 3 || x.sd === 0 || y.sd === 0) return { pairs: xs.length, r: null };
  const products = xs.reduce((sum, value, at) => sum + (value - x.mean) * (ys[at] - y.mean), 0);
  return { pairs: xs.length, r: products / (xs.length - 1) / x.sd / y.sd };
}
