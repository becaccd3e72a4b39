// The search always finds a best placement, even in an unrelated ride. This decides whether to believe it.
import { pearson } from "../correlation.ts";
import { countValues, downsample, meanOf, type Series, whereBothKnown } from "../series.ts";
import { summarise } from "../statistics.ts";
import { gradeSteps } from "./grade.ts";
import { changesOf, type Profile } from "./profile.ts";

/** Power is judged in bins of this length, since single seconds are mostly pedalling noise. */
export const BIN_SECONDS = 10;
/** The part that is judged must be this share of the workout, or of the ride if that is shorter. */
const LEAST_COVERAGE = 0.3;
const LEVEL_RANGE = { shaped: 0.4, steady: 0.25 };
/** A change of target shows if the ride moves the same way by this share of it. */
const FOLLOWED_CHANGE = 0.3;
/** An effort that is sat out shows no change. One that shows this share of the opposite is in the wrong place. */
const REVERSED_CHANGE = 0.45;
/** The share of the changes that must show. */
const LEAST_AGREEMENT = 0.6;
/** The least correlation, by how many changes were followed. A few can agree by chance, so the fit must be closer. */
const LEAST_CORRELATION = [0.9, 0.9, 0.9, 0.8, 0.72, 0.68];
const CLOSE_FIT = 0.95;
const SURE_CORRELATION = 0.8;
/** The share of the stretches of that length whose power must be within `reach` of their target. */
const CLOSELY = { share: 0.85, seconds: 60, reach: 0.2 };
const ROUGHLY = { share: 0.65, seconds: BIN_SECONDS, reach: 0.25 };
/** Without a high correlation, the ride must still move by this share of what the target does. */
const LEAST_SWING = 0.6;
/** A fit that would not convince on its own must cover this share of the workout. */
const MOST_OF_IT = 0.8;

interface Resemblance {
  /** Why the ride is not this workout, or null if it is. */
  objection: string | null;
  /** Between the target and the power. NaN for a steady plan. */
  correlation: number;
  /** How many of the plan's notable changes of target show in the ride, and how many do not. */
  followed: number;
  missed: number;
  /** Whether the fit is poor enough for another ride to show it by chance. */
  isLoose: boolean;
}

/** With a value on either side only where there is one on both. */
interface Paired {
  planned: Series;
  ridden: Series;
}

/** Seconds with power: in the whole ride, and in the part of it before the workout. */
interface Recorded {
  total: number;
  before: number;
}

/** What is measured of a placement, before any of it is judged. */
interface Evidence extends Omit<Resemblance, "objection"> {
  bins: Paired;
  /** The same, with the power held within the plan's reach. */
  clipped: Paired;
  /** Seconds of the workout that have a target, and those of them that were judged and have power. */
  targeted: number;
  shared: number;
  /** The mean power over the mean target. */
  level: number;
  holdsRoughly: boolean;
  holdsClosely: boolean;
}

/** Judges the workout's first `seconds`. `placed` is the power on the workout's clock. */
export function resemblance(placed: Series, profile: Profile, seconds: number, recorded: Recorded): Resemblance {
  const evidence = gatherEvidence(placed, profile, seconds);
  const objection =
    objectToCoverage(evidence, recorded) ??
    objectToLevel(evidence, placed, profile) ??
    (profile.isSteady ? objectToSteadiness(evidence, recorded) : objectToShape(evidence, profile));
  const { correlation, followed, missed, isLoose } = evidence;
  return { objection, correlation, followed, missed, isLoose };
}

function gatherEvidence(placed: Series, profile: Profile, seconds: number): Evidence {
  const [planned, ridden] = whereBothKnown(profile.targets.subarray(0, seconds), placed.subarray(0, seconds));
  const shared = countValues(ridden);
  const bins = { planned: downsample(planned, BIN_SECONDS), ridden: downsample(ridden, BIN_SECONDS) };
  const level = meanOf(bins.ridden) / meanOf(bins.planned);
  const clipped = {
    ...bins,
    ridden: bins.ridden.map((watts) => Math.max(profile.floor, Math.min(watts, profile.ceiling))),
  };
  const correlation = profile.isSteady ? Number.NaN : correlationOf(clipped);
  const holdsRoughly = holds(bins, level, ROUGHLY);
  const holdsClosely = holdsRoughly && holds(bins, level, CLOSELY);
  const changes = changesShown(ridden, profile);
  const followed = changes.filter((share) => share >= FOLLOWED_CHANGE).length;
  const missed = changes.length - followed;
  const isReversed = changes.some((share) => share <= -REVERSED_CHANGE);
  const sure = Math.max(leastCorrelation(followed), SURE_CORRELATION);
  const isLoose = profile.isSteady ? !holdsClosely : isReversed || correlation < sure;
  const targeted = profile.steps.reduce((total, step) => total + (Number.isNaN(step.from) ? 0 : step.seconds), 0);
  return { bins, clipped, targeted, shared, level, holdsRoughly, holdsClosely, correlation, followed, missed, isLoose };
}

function leastCorrelation(followed: number): number {
  return LEAST_CORRELATION[Math.min(followed, LEAST_CORRELATION.length - 1)] as number;
}

function isNearlyWhole({ shared, targeted }: Evidence): boolean {
  return shared >= MOST_OF_IT * targeted;
}

function objectToCoverage({ shared, targeted }: Evidence, recorded: Recorded): string | null {
  // The last minutes of any long ride can look like the opening of a workout.
  const isLateFragment = shared < targeted / 2 && shared < recorded.before;
  const coverage = shared / Math.min(targeted, recorded.total);
  return coverage >= LEAST_COVERAGE && !isLateFragment ? null : "too little of the ride lines up with it";
}

function objectToLevel({ level }: Evidence, placed: Series, profile: Profile): string | null {
  const isAtLevel = Math.abs(level - 1) <= (profile.isSteady ? LEVEL_RANGE.steady : LEVEL_RANGE.shaped);
  if (isAtLevel || isWithinRanges(placed, profile)) return null;
  return `where it fits best, the power is ${Math.round(level * 100)}% of the target`;
}

function objectToSteadiness(evidence: Evidence, recorded: Recorded): string | null {
  const { isLoose, shared, holdsRoughly } = evidence;
  // Some stretch of almost any ride is roughly steady, so a rough fit must take in the workout and most of the ride.
  const isSteady = !isLoose || (isNearlyWhole(evidence) && shared >= recorded.total / 2 && holdsRoughly);
  return isSteady ? null : "the target is steady and the power is not";
}

function objectToShape(evidence: Evidence, profile: Profile): string | null {
  const { bins, clipped, level, holdsClosely, correlation, followed, missed } = evidence;
  const changes = followed + missed;
  if (followed < LEAST_AGREEMENT * changes) {
    return `where it fits best, the power follows ${followed} of its ${changes} changes of target`;
  }
  const fits =
    correlation >= leastCorrelation(followed) ||
    (followed >= 3 && correlationOf(withoutWorstStep(clipped, profile)) >= CLOSE_FIT) ||
    // Where the target varies little, as on an endurance ride, ordinary pedalling noise drowns the correlation.
    (isNearlyWhole(evidence) && missed === 0 && holdsClosely && swingOf(bins) >= LEAST_SWING * level);
  return fits ? null : "the power does not rise and fall with its targets";
}

/** A wide or open range can be ridden correctly far from the one figure that stands for it. */
function isWithinRanges(placed: Series, profile: Profile): boolean {
  const verdicts = new Set(gradeSteps(placed, profile).map(({ verdict }) => verdict));
  return verdicts.has("on_target") && !verdicts.has("under") && !verdicts.has("over");
}

function correlationOf({ planned, ridden }: Paired): number {
  return pearson(planned, ridden).r;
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

/** Whether the power stays near `level` times the target. */
function holds(bins: Paired, level: number, { share, seconds, reach }: typeof CLOSELY): boolean {
  const planned = downsample(bins.planned, seconds / BIN_SECONDS);
  const ridden = downsample(bins.ridden, seconds / BIN_SECONDS);
  const near = ridden.filter((watts, at) => Math.abs(watts / (level * (planned[at] as number)) - 1) <= reach);
  return near.length >= share * countValues(ridden);
}

/** Watts that the ride moves for each watt that the target does. Unlike a correlation, noise does not lower it. */
function swingOf(bins: Paired): number {
  return (correlationOf(bins) * summarise(bins.ridden).sd) / summarise(bins.planned).sd;
}

/** For each notable change of target with power on both sides, the share of it by which the ride moved. */
function changesShown(ridden: Series, profile: Profile): number[] {
  return changesOf(profile)
    .map(({ second, from, to, before, after }) => {
      const reach = Math.min(before, after, 60);
      return (meanOf(ridden, second, second + reach) - meanOf(ridden, second - reach, second)) / (to - from);
    })
    .filter((share) => !Number.isNaN(share));
}
