import { emptySeries, type Series, type Span } from "../series.ts";
import type { Stop } from "./stops.ts";

/** Where a workout lies in a ride. */
export interface Placement {
  /** The second of the ride at which the workout began. Negative if the recording began later. */
  offset: number;
  /** The stops, in time order, through which the workout's clock stood still. Those before `offset` have no effect. */
  held: Stop[];
}

/** The ride on the workout's clock. */
export interface PlacedRide {
  watts: Series;
  /** The second of the ride for each second of the workout. It may lie outside the ride. */
  rideSeconds: Int32Array;
}

export function placeRide(watts: Series, { offset, held }: Placement, planSeconds: number): PlacedRide {
  const placed = { watts: emptySeries(planSeconds), rideSeconds: new Int32Array(planSeconds) };
  const holds: Span[] = held.filter(({ start }) => start >= offset);
  let next = 0;
  let rideSecond = offset;
  for (let second = 0; second < planSeconds; second++, rideSecond++) {
    while (next < holds.length && (holds[next] as Span).start === rideSecond) rideSecond = (holds[next++] as Span).end;
    placed.rideSeconds[second] = rideSecond;
    if (rideSecond >= 0 && rideSecond < watts.length) placed.watts[second] = watts[rideSecond] as number;
  }
  return placed;
}
