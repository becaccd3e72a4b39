import type { Series, Span } from "../series.ts";
import { recordedSpans } from "../timeline.ts";

/** A stretch during which the workout's clock may have been held. */
export interface Stop extends Span {
  /** A standstill is recorded, but without power. */
  kind: "pause" | "standstill";
}

/** Anything shorter is coasting, unless it leads into or out of a pause. */
const SHORTEST_STANDSTILL = 20;

/** In time order. */
export function findStops(watts: Series, pauses: Span[]): Stop[] {
  const stops: Stop[] = pauses.map(({ start, end }) => ({ start, end, kind: "pause" }));
  for (const recorded of recordedSpans(pauses, watts.length)) {
    let start = recorded.start;
    for (let end = recorded.start; end <= recorded.end; end++) {
      if (end < recorded.end && !((watts[end] as number) > 0)) continue;
      const adjoinsPause = end > start && (start === recorded.start || end === recorded.end);
      const isMidRide = start > 0 && end < watts.length;
      if (isMidRide && (adjoinsPause || end - start >= SHORTEST_STANDSTILL))
        stops.push({ start, end, kind: "standstill" });
      start = end + 1;
    }
  }
  return stops.sort((a, b) => a.start - b.start);
}
