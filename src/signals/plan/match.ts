import { countValues, downsample, type Series, type Span } from "../series.ts";
import { summarise } from "../statistics.ts";
import { type Ending, endingOf } from "./ending.ts";
import { type PlacedRide, placeRide } from "./placement.ts";
import type { Profile } from "./profile.ts";
import { resemblance } from "./resemblance.ts";
import { bestPlacement } from "./search.ts";
import { findStops, type Stop } from "./stops.ts";
import { type EffortStart, effortStarts, extraRests } from "./timing.ts";

export interface Match extends PlacedRide {
  matched: true;
  offset: number;
  correlation: number;
  /** The fit is loose, or rests on so little of the workout that another ride could show it by chance. */
  tentative: boolean;
  /** Efforts that began at another time than the one at which they are graded. */
  mistimed: EffortStart[];
  /** The pauses within the workout, and the other stops through which its clock was held. */
  stops: (Stop & { clockHeld: boolean })[];
  ending: Ending | null;
}

interface Mismatch {
  matched: false;
  objection: string;
}

/** On the ride's clock: all of it, and as far as the last pedal stroke. */
interface Power {
  watts: Series;
  pedalled: Series;
}

const SURE_CHANGES = 4;
/** Allowing for extra rests makes any ride fit better, so then it must fit this well. */
const RESTED_CORRELATION = 0.85;

export function matchPlan(watts: Series, pauses: Span[], profile: Profile): Match | Mismatch {
  // A recording left running after the last pedal stroke would look like a cool-down, so that part is not searched.
  const pedalled = watts.subarray(0, watts.findLastIndex((value) => value > 0) + 1);
  if (pedalled.length === 0) return { matched: false, objection: "the ride has no power above zero" };
  const ride = { watts, pedalled };
  const stops = findStops(
    pedalled,
    pauses.filter(({ end }) => end < pedalled.length),
  );
  const first = attempt(ride, stops, profile);
  if (first.rests.length === 0) return first.outcome;
  const withRests = [...stops, ...first.rests].sort((a, b) => a.start - b.start);
  const { outcome } = attempt(ride, withRests, profile);
  return outcome.matched && outcome.correlation >= RESTED_CORRELATION ? outcome : first.outcome;
}

/** The best that these stops allow, and the extra rests that might explain the ride better. */
function attempt(
  { watts, pedalled }: Power,
  stops: Stop[],
  profile: Profile,
): { outcome: Match | Mismatch; rests: Stop[] } {
  const planSeconds = profile.targets.length;
  const placement = bestPlacement(pedalled, stops, profile);
  const placed = placeRide(watts, placement, planSeconds);
  // A stop that holds the clock at zero comes before the workout.
  const offset = placed.rideSeconds[0] as number;
  const starts = effortStarts(placed.watts, profile);
  const rests = extraRests(starts, placed, stops);
  const ending = endingOf(placed, profile, pedalled.length, watts);
  const judged = resemblance(placed.watts, profile, ending?.second ?? planSeconds, {
    total: countValues(watts),
    before: countValues(watts.subarray(0, Math.max(offset, 0))),
  });
  if (judged.objection !== null) return { outcome: { matched: false, objection: judged.objection }, rests };

  const held = new Set(placement.held.filter(({ start }) => start >= offset));
  const isSlight = ending !== null && ending.second < 0.8 * planSeconds && judged.followed < SURE_CHANGES;
  const mayBeShifted = ending !== null && hasEarlierEffort(watts, placed, profile);
  const isForced = judged.missed > 0 && [...held].some(({ kind }) => kind === "extra_rest");
  const lastSecond = placed.rideSeconds.at(-1) as number;
  const outcome: Match = {
    matched: true,
    ...placed,
    offset,
    correlation: judged.correlation,
    tentative: judged.isLoose || isForced || (!profile.isSteady && (isSlight || mayBeShifted)),
    mistimed: starts.filter(({ late }) => late !== 0),
    stops: stops
      .filter((stop) => stop.end > offset && stop.start <= lastSecond && (stop.kind === "pause" || held.has(stop)))
      .map((stop) => ({ ...stop, clockHeld: held.has(stop) })),
    ending,
  };
  return { outcome, rests };
}

/** Then a rider who seems to have missed the last effort may have ridden them all, one rest being longer than planned. */
function hasEarlierEffort(watts: Series, { rideSeconds }: PlacedRide, { targets, meanWatts }: Profile): boolean {
  const hard = (meanWatts + summarise(targets).max) / 2;
  const first = rideSeconds[targets.findIndex((target) => target >= hard)] as number;
  return summarise(downsample(watts.subarray(0, Math.max(first - 30, 0)), 15)).max >= hard;
}
