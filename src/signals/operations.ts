// Both operations bridge a sensor's dropouts, but start afresh after a pause and leave the pause itself empty.
import { emptySeries, type Series, type Span } from "./series.ts";
import { recordedSpans } from "./timeline.ts";

/** The mean of the values among each second and the `seconds - 1` before it. */
export function trailingMean(values: Series, seconds: number, pauses: Span[]): Series {
  const means = emptySeries(values.length);
  for (const span of recordedSpans(pauses, values.length)) writeMeans(values, seconds, span, means);
  return means;
}

// The running sum carries its own rounding error along. Without that a level stretch would wobble with all that went
// before it, and cross a threshold that it only touches.
function writeMeans(values: Series, seconds: number, { start, end }: Span, means: Series): void {
  let sum = 0;
  let error = 0;
  let count = 0;
  for (let second = start; second < end; second++) {
    const entering = values[second] as number;
    if (!Number.isNaN(entering)) {
      error += roundingError(sum, entering);
      sum += entering;
      count++;
    }
    const leaving = second - seconds >= start ? (values[second - seconds] as number) : Number.NaN;
    if (!Number.isNaN(leaving)) {
      error += roundingError(sum, -leaving);
      sum -= leaving;
      count--;
    }
    if (count > 0) means[second] = (sum + error) / count;
  }
}

/** Exactly what `a + b` loses (Knuth's two-sum). */
function roundingError(a: number, b: number): number {
  const sum = a + b;
  const partOfB = sum - a;
  return a - (sum - partOfB) + (b - partOfB);
}

/** Change per second: from both neighbours where they exist, or else from the one that does. */
export function slope(values: Series, pauses: Span[]): Series {
  const slopes = emptySeries(values.length);
  for (const { start, end } of recordedSpans(pauses, values.length)) {
    for (let second = start; second < end; second++) {
      const previous = second > start ? (values[second - 1] as number) : Number.NaN;
      const next = second + 1 < end ? (values[second + 1] as number) : Number.NaN;
      if (Number.isNaN(next)) slopes[second] = (values[second] as number) - previous;
      else if (Number.isNaN(previous)) slopes[second] = next - (values[second] as number);
      else slopes[second] = (next - previous) / 2;
    }
  }
  return slopes;
}
