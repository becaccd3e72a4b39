import type { Series, Span } from "../series.ts";
import { recordedSpans } from "../timeline.ts";

/** A stretch during which the workout's clock may have been held. */
export interface Stop extends Span {
  /** A standstill is recorded, but without power. An extra rest is pedalled, and puts off the next effort. */
  kind: "pause" | "standstill" | "extra_rest";
}

/** Anything shorter is coasting, unless it leads into or out of a pause. */
const SHORTEST_STANDSTILL = 20;

/** In time order. */
export function findStops(watts: Series, pauses: Span[]): Stop[] {
  const stops: Stop[] = pauses.map(({ start, end }) => ({ start, end, kind: "pause" }));
  for (const recorded of recordedSpans(pauses, watts.length)) {
    for (let from = recorded.start; from < recorded.end; ) {
      const { start, end } = nextIdle(watts, from, recorded.end);
      if (start === end) break;
      from = end;
      const adjoinsPause = start === recorded.start || end === recorded.end;
      const isMidRide = start > 0 && end < watts.length;
      if (isMidRide && (adjoinsPause || end - start >= SHORTEST_STANDSTILL))
        stops.push({ start, end, kind: "standstill" });
    }
  }
  return stops.sort((a, b) => a.start - b.start);
}

/** The first run of seconds without power above zero, from `from` up to `to`. It is empty if there is none. */
function nextIdle(watts: Series, from: number, to: number): Span {
  let start = from;
  while (start < to && (watts[start] as number) > 0) start++;
  let end = start;
  while (end < to && !((watts[end] as number) > 0)) end++;
  return { start, end };
}

/** The index of the first stop that starts at `second` or later. */
export function firstFrom(stops: Stop[], second: number): number {
  let low = 0;
  let high = stops.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stops[middle] as Stop).start < second) low = middle + 1;
    else high = middle;
  }
  return low;
}
