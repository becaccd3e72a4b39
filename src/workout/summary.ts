import { isAbsent } from "../shared/json.ts";
import { formatClock, round } from "../shared/units.ts";
import { type Load, trainingLoad } from "./load.ts";
import { midpoint, type Step, targetOn, type Workout } from "./model.ts";
import { FREE_RIDE_PERCENT } from "./power.ts";
import { type Profile, powerProfile } from "./profile.ts";
import { measuredMetres, sumOver, timedSeconds } from "./walk.ts";

/** The power figures are null unless every step is timed and has a power, and null where they need a missing FTP. */
export interface Summary {
  /** Of the steps that are ended by time. */
  total_seconds: number;
  total_duration: string;
  average_power_w: number | null;
  normalised_power_w: number | null;
  intensity_factor: number | null;
  tss: number | null;
  work_kj: number | null;
  estimate_note?: string;
  /** Of the steps that are ended by distance. This and the next two appear when not every step is timed. */
  total_meters?: number;
  /** `total_seconds`, plus each distance at its target pace. */
  estimated_seconds?: number;
  /** How many of the steps done have no length that we can estimate. */
  open_steps?: number;
}

const ESTIMATE_NOTE = `Free riding is counted at ${FREE_RIDE_PERCENT}% of FTP, so the load figures are estimates.`;

export function summarise(
  workout: Workout,
  profile: Profile | null = powerProfile(workout),
  load: Load | null = profile && trainingLoad(profile),
): Summary {
  const { items } = workout;
  const seconds = round(sumOver(items, timedSeconds), 3);
  const summary: Summary = {
    total_seconds: seconds,
    total_duration: formatClock(seconds),
    average_power_w: rounded(load?.averageWatts, 0),
    normalised_power_w: rounded(load?.normalisedWatts, 0),
    intensity_factor: rounded(load?.intensityFactor, 3),
    tss: rounded(load?.tss, 1),
    work_kj: rounded(load?.kilojoules, 1),
  };
  if (profile?.hasFreeRide) summary.estimate_note = ESTIMATE_NOTE;
  if (!profile && sumOver(items, ({ end }) => Number(end.kind !== "time")) > 0) {
    summary.total_meters = round(sumOver(items, measuredMetres), 1);
    summary.estimated_seconds = round(sumOver(items, (step) => expectedSeconds(step) ?? 0));
    summary.open_steps = sumOver(items, (step) => Number(expectedSeconds(step) === null));
  }
  return summary;
}

/** A step's time, or its distance at its target pace. Null when neither is known. */
export function expectedSeconds(step: Step): number | null {
  if (step.end.kind === "time") return step.end.seconds;
  const pace = targetOn(step, "pace");
  if (step.end.kind !== "distance" || pace?.kind !== "range" || pace.unit !== "metres_per_second") return null;
  const speed = midpoint(pace);
  return speed > 0 ? step.end.metres / speed : null;
}

function rounded(value: number | null | undefined, decimals: number): number | null {
  return isAbsent(value) ? null : round(value, decimals);
}
