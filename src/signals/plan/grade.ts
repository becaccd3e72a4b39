import type { Series } from "../series.ts";
import type { PlannedStep, Profile } from "./profile.ts";

type Verdict = "on_target" | "under" | "over" | "incomplete" | "not_ridden" | "no_target";

export interface Grade {
  /** On the workout's clock. */
  start: number;
  /** Seconds that have power. */
  recorded: number;
  /** The mean over those seconds, and the share of them that were in range. NaN where there is nothing to say. */
  watts: number;
  inRange: number;
  verdict: Verdict;
}

/** A step with power for less than this share of its time is incomplete, whatever the power was. */
const COMPLETE = 0.8;
/** Meters report whole watts, and targets need not be whole. */
const ROUNDING = 0.5;

/** One for each step. `placed` is the power on the workout's clock. */
export function gradeSteps(placed: Series, { steps, targets }: Profile): Grade[] {
  let end = 0;
  return steps.map((step) => {
    const start = end;
    end += step.seconds;
    let recorded = 0;
    let sum = 0;
    let excess = 0;
    let inRange = 0;
    for (let second = start; second < end; second++) {
      const watts = placed[second] as number;
      if (Number.isNaN(watts)) continue;
      const error = watts - (targets[second] as number);
      recorded++;
      sum += watts;
      excess += error;
      if (error >= -step.below - ROUNDING && error <= step.above + ROUNDING) inRange++;
    }
    return {
      start,
      recorded,
      watts: sum / recorded,
      inRange: Number.isNaN(step.from) ? Number.NaN : inRange / recorded,
      verdict: verdictOf(step, recorded, excess / recorded),
    };
  });
}

function verdictOf(step: PlannedStep, recorded: number, meanError: number): Verdict {
  if (recorded === 0) return "not_ridden";
  if (recorded < COMPLETE * step.seconds) return "incomplete";
  if (Number.isNaN(step.from)) return "no_target";
  if (meanError < -step.below - ROUNDING) return "under";
  return meanError > step.above + ROUNDING ? "over" : "on_target";
}

/**
 * The efforts that were ridden in full more than once, each as the indices of its steps. Efforts are alike by length
 * and target, so a set counts whether it was written as a repeat or written out. What follows `stoppedAt`, a second
 * of the workout, is the way home and no fade.
 */
export function repeatedEfforts(
  { steps, meanWatts }: Profile,
  grades: Grade[],
  stoppedAt = Number.POSITIVE_INFINITY,
): number[][] {
  const groups = new Map<string, number[]>();
  steps.forEach(({ seconds, from, to }, index) => {
    const isEffort = (from + to) / 2 >= meanWatts - ROUNDING;
    const { start, recorded } = grades[index] as Grade;
    if (!isEffort || Math.min(recorded, stoppedAt - start) < COMPLETE * seconds) return;
    const key = `${seconds} ${from} ${to}`;
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  });
  return [...groups.values()].filter((group) => group.length > 1);
}
