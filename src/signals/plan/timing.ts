// Outdoors, riders begin an effort when the road allows. Graded at its planned time, it would seem weak when it was late.
import type { Series } from "../series.ts";
import type { PlacedRide } from "./placement.ts";
import { type Change, changesOf, type Profile } from "./profile.ts";
import type { Stop } from "./stops.ts";

/** Anything less is reaction time, or a trainer's lag. */
const LEAST_SECONDS = 15;
/** On a scale from -1 at one step's power to 1 at its neighbour's, a stretch belongs to either from this far out. */
const CLEARLY = 0.5;

export interface EffortStart {
  /** The index of the step, and when it was due on the workout's clock. */
  step: number;
  due: number;
  /** Seconds. Negative if it began early, and 0 if it was on time. */
  late: number;
}

/** Of the efforts whose beginning shows in `placed`, the power on the workout's clock. */
export function effortStarts(placed: Series, profile: Profile): EffortStart[] {
  return changesOf(profile).flatMap((change): EffortStart[] => {
    if (change.to < change.from) return [];
    const late = overrun(placed, change, 1);
    const early = overrun(placed, change, -1);
    if (!late && !early && (late === null || early === null)) return [];
    return [{ step: change.step, due: change.second, late: (late ?? 0) - (early ?? 0) }];
  });
}

/**
 * How far the easy riding runs on into the effort, or with `direction` -1 the effort back into the step before it.
 * Null if it fills that step, so that there is no edge to find.
 */
function overrun(placed: Series, { second, from, to, before, after }: Change, direction: 1 | -1): number | null {
  const length = direction === 1 ? after : before;
  const first = direction === 1 ? second : second - 1;
  const middle = (from + to) / 2;
  const scale = (2 * direction) / (to - from);
  // Each second votes for the neighbour's power or its own step's, and the edge is where the neighbour leads most.
  let lead = 0;
  let most = 0;
  let edge = 0;
  for (let away = 0; away < length; away++) {
    const vote = (middle - (placed[first + direction * away] as number)) * scale;
    lead += Math.max(-1, Math.min(vote, 1)) || 0;
    if (lead <= most) continue;
    most = lead;
    edge = away + 1;
  }
  if (edge < LEAST_SECONDS) return 0;
  const rest = length - edge;
  return most >= CLEARLY * edge && rest > 0 && most - lead >= CLEARLY * Math.max(rest, LEAST_SECONDS) ? edge : null;
}

/** Wherever an effort is later than the one before it, the easy riding that would account for that. */
export function extraRests(starts: EffortStart[], { rideSeconds }: PlacedRide, stops: Stop[]): Stop[] {
  const rests: Stop[] = [];
  starts.forEach(({ due, late }, index) => {
    const end = rideSeconds[due + late] as number;
    const start = end - (late - (starts[index - 1]?.late ?? late));
    const isClear = (other: Stop): boolean => other.end <= start || other.start >= end;
    if (end - start >= LEAST_SECONDS && start > 0 && stops.every(isClear) && rests.every(isClear))
      rests.push({ start, end, kind: "extra_rest" });
  });
  return rests;
}
