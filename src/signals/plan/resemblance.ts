// The search always finds a best placement, even in an unrelated ride. This decides whether to believe it.
import { correlate } from "../correlation.ts";
import { countValues, downsample, emptySeries, meanOf, type Series } from "../series.ts";
import type { PlannedStep, Profile } from "./profile.ts";

/** Power is judged in bins of this length, since single seconds are mostly pedalling noise. */
export const BIN_SECONDS = 10;
/** The part that is judged must be this share of the workout, or of the ride if that is shorter. */
const LEAST_COVERAGE = 0.3;
const LEVEL_RANGE = { shaped: 0.4, steady: 0.25 };
/** A step in the target of this share of the plan's mean is a change that should show in the ride. */
const NOTABLE_CHANGE = 0.15;
/** It shows if the ride moves the same way by this share of it. */
const FOLLOWED_CHANGE = 0.3;
/** The share of the changes, or of a steady plan's minutes, that must agree. */
const LEAST_AGREEMENT = 0.6;
/** The least correlation, by how many changes were followed. A few can agree by chance, so the fit must be closer. */
const LEAST_CORRELATION = [0.9, 0.9, 0.9, 0.8, 0.72, 0.68];
const CLOSE_FIT = 0.95;

export interface Resemblance {
  /** Why the ride is not this workout, or null if it is. */
  objection: string | null;
  /** Between the target and the power. NaN for a steady plan. */
  correlation: number;
  /** How many of the plan's notable changes of target show in the ride. */
  followed: number;
}

/** With a value on either side only where there is one on both. */
interface Paired {
  planned: Series;
  ridden: Series;
}

/** Seconds with power: in the whole ride, and in the part of it before the workout. */
export interface Recorded {
  total: number;
  before: number;
}

/** Judges the workout's first `seconds`. `placed` is the power on the workout's clock. */
export function resemblance(placed: Series, profile: Profile, seconds: number, recorded: Recorded): Resemblance {
  const planned = emptySeries(seconds);
  const ridden = emptySeries(seconds);
  let shared = 0;
  for (let second = 0; second < seconds; second++) {
    const watts = placed[second] as number;
    const target = profile.targets[second] as number;
    if (Number.isNaN(watts + target)) continue;
    planned[second] = target;
    ridden[second] = watts;
    shared++;
  }
  const bins = {
    planned: downsample(planned, BIN_SECONDS),
    ridden: downsample(ridden, BIN_SECONDS),
  };
  const level = meanOf(bins.ridden) / meanOf(bins.planned);
  bins.ridden = bins.ridden.map((watts) => Math.max(profile.floor, Math.min(watts, profile.ceiling)));
  const correlation = profile.isSteady ? Number.NaN : correlationOf(bins);
  const { changes, followed } = changesFollowed(ridden, profile);
  const verdict = (objection: string | null): Resemblance => ({ objection, correlation, followed });

  const targeted = profile.steps.reduce((total, step) => total + (Number.isNaN(step.from) ? 0 : step.seconds), 0);
  // The last minutes of any long ride can look like the opening of a workout.
  const isLateFragment = shared < targeted / 2 && shared < recorded.before;
  if (shared === 0 || isLateFragment || shared < LEAST_COVERAGE * Math.min(targeted, recorded.total)) {
    return verdict("too little of the ride lines up with it");
  }
  if (!(Math.abs(level - 1) <= (profile.isSteady ? LEVEL_RANGE.steady : LEVEL_RANGE.shaped))) {
    return verdict(`where it fits best, the power is ${Math.round(level * 100)}% of the target`);
  }
  if (profile.isSteady) return verdict(unsteadiness(ridden, profile));
  if (followed < LEAST_AGREEMENT * changes) {
    return verdict(`where it fits best, the power follows ${followed} of its ${changes} changes of target`);
  }
  const least = LEAST_CORRELATION[Math.min(followed, LEAST_CORRELATION.length - 1)] as number;
  const fits = correlation >= least || (followed >= 3 && correlationOf(withoutWorstStep(bins, profile)) >= CLOSE_FIT);
  return verdict(fits ? null : "the power does not rise and fall with its targets");
}

function correlationOf({ planned, ridden }: Paired): number {
  return correlate(planned, ridden, { start: 0, end: planned.length }, 0).r;
}

/** One long effort that was sat out can spoil the correlation of a ride that is otherwise the workout to the letter. */
function withoutWorstStep({ planned, ridden }: Paired, { steps }: Profile): Paired {
  const shortfalls = planned.map((target, bin) => target - (ridden[bin] as number));
  let worst = { start: 0, end: 0, shortfall: 0 };
  let at = 0;
  for (const { seconds } of steps) {
    const start = Math.floor(at / BIN_SECONDS);
    at += seconds;
    const end = Math.ceil(at / BIN_SECONDS);
    const shortfall = meanOf(shortfalls, start, end) * seconds;
    if (shortfall > worst.shortfall) worst = { start, end, shortfall };
  }
  return { planned: planned.slice().fill(Number.NaN, worst.start, worst.end), ridden };
}

function unsteadiness(ridden: Series, { meanWatts }: Profile): string | null {
  const minutes = downsample(ridden, 60);
  const near = minutes.filter((watts) => Math.abs(watts - meanWatts) <= LEVEL_RANGE.steady * meanWatts).length;
  return near >= LEAST_AGREEMENT * countValues(minutes) ? null : "the target is steady and the power is not";
}

function changesFollowed(ridden: Series, { steps, meanWatts }: Profile): { changes: number; followed: number } {
  let changes = 0;
  let followed = 0;
  let at = 0;
  for (let index = 1; index < steps.length; index++) {
    const [before, after] = [steps[index - 1], steps[index]] as [PlannedStep, PlannedStep];
    at += before.seconds;
    const planned = after.from - before.to;
    const reach = Math.min(before.seconds, after.seconds, 60);
    const actual = meanOf(ridden, at, at + reach) - meanOf(ridden, at - reach, at);
    if (!(Math.abs(planned) >= NOTABLE_CHANGE * meanWatts) || Number.isNaN(actual)) continue;
    changes++;
    if (actual / planned >= FOLLOWED_CHANGE) followed++;
  }
  return { changes, followed };
}
