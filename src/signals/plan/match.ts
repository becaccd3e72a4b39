import { countValues, type Series, type Span } from "../series.ts";
import { type Ending, endingOf } from "./ending.ts";
import { type PlacedRide, placeRide } from "./placement.ts";
import type { Profile } from "./profile.ts";
import { resemblance } from "./resemblance.ts";
import { bestPlacement } from "./search.ts";
import { findStops, type Stop } from "./stops.ts";

export interface Match extends PlacedRide {
  matched: true;
  offset: number;
  correlation: number;
  /** The fit is loose, or rests on so little of the workout that another ride could show it by chance. */
  tentative: boolean;
  /** The pauses within the workout, and the standstills through which its clock was held. */
  stops: (Stop & { clockHeld: boolean })[];
  ending: Ending | null;
}

export interface Mismatch {
  matched: false;
  objection: string;
}

const SURE_CORRELATION = 0.8;
const SURE_CHANGES = 4;

export function matchPlan(watts: Series, pauses: Span[], profile: Profile): Match | Mismatch {
  const lastPedalled = watts.findLastIndex((value) => value > 0);
  if (lastPedalled < 0) return { matched: false, objection: "the ride has no power above zero" };
  const planSeconds = profile.targets.length;
  const stops = findStops(
    watts,
    pauses.filter(({ end }) => end < watts.length),
  );
  const placement = bestPlacement(watts, stops, profile);
  const placed = placeRide(watts, placement, planSeconds);
  const ending = endingOf(placed, profile, lastPedalled);
  const judged = resemblance(placed.watts, profile, ending?.second ?? planSeconds, {
    total: countValues(watts),
    before: countValues(watts.subarray(0, Math.max(placement.offset, 0))),
  });
  if (judged.objection !== null) return { matched: false, objection: judged.objection };

  const held = new Set(placement.held.filter(({ start }) => start >= placement.offset));
  const isPartial = !profile.isSteady && ending !== null && ending.second < 0.8 * planSeconds;
  const lastSecond = placed.rideSeconds.at(-1) as number;
  return {
    matched: true,
    ...placed,
    offset: placement.offset,
    correlation: judged.correlation,
    tentative: judged.correlation < SURE_CORRELATION || (isPartial && judged.followed < SURE_CHANGES),
    stops: stops
      .filter(
        (stop) => stop.end > placement.offset && stop.start <= lastSecond && (stop.kind === "pause" || held.has(stop)),
      )
      .map((stop) => ({ ...stop, clockHeld: held.has(stop) })),
    ending,
  };
}
