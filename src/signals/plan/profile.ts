import { emptySeries, type Series } from "../series.ts";
import { summarise } from "../statistics.ts";

/** A timed step's power, in watts. `from` and `to` are NaN where it sets none. */
export interface PlannedStep {
  seconds: number;
  from: number;
  to: number;
  /** What counts as on target, relative to the line from `from` to `to`. An open end is infinite. */
  below: number;
  above: number;
}

/** The plan as level pieces, which is all that the search for it needs. */
interface Pieces {
  seconds: Int32Array;
  watts: Float64Array;
}

export interface Profile {
  steps: PlannedStep[];
  /** The target at each second of the workout's clock. */
  targets: Series;
  pieces: Pieces;
  /** Over the seconds that have a target. */
  meanWatts: number;
  /** Power is clipped to these when it is matched with the plan, so that sprints and coasting do not sway it. */
  floor: number;
  ceiling: number;
  /** Whether the target hardly changes, so that there is no shape to look for. */
  isSteady: boolean;
}

const CLIP = 0.2;
/** A change is notable from this share of the plan's mean. */
const NOTABLE_CHANGE = 0.15;
const RAMP_PIECE_SECONDS = 30;
const MOST_PIECES_A_RAMP = 6;
const MOST_RAMP_PIECES = 120;
/** The SD of a steady plan's target, as a share of its mean, is below this. */
const STEADY_VARIATION = 0.03;

export function profileOf(steps: PlannedStep[]): Profile {
  const targets = emptySeries(steps.reduce((total, step) => total + step.seconds, 0));
  let start = 0;
  for (const { seconds, from, to } of steps) {
    for (let second = 0; second < seconds; second++) {
      targets[start + second] = from + ((to - from) * (second + 0.5)) / seconds;
    }
    start += seconds;
  }
  const { mean, sd, min, max } = summarise(targets);
  return {
    steps,
    targets,
    pieces: piecesOf(steps),
    meanWatts: mean,
    floor: min * (1 - CLIP),
    ceiling: max * (1 + CLIP),
    isSteady: !(sd > STEADY_VARIATION * mean),
  };
}

/** A step in the target that is large enough to show in the ride. */
export interface Change {
  /** The index of the step that it begins, and its second on the workout's clock. */
  step: number;
  second: number;
  /** The target on either side, in watts, and the length of either step. */
  from: number;
  to: number;
  before: number;
  after: number;
}

export function changesOf({ steps, meanWatts }: Profile): Change[] {
  const changes: Change[] = [];
  let second = 0;
  for (let step = 1; step < steps.length; step++) {
    const [before, after] = [steps[step - 1], steps[step]] as [PlannedStep, PlannedStep];
    second += before.seconds;
    const [from, to] = [before.to, after.from];
    if (Math.abs(to - from) >= NOTABLE_CHANGE * meanWatts)
      changes.push({ step, second, from, to, before: before.seconds, after: after.seconds });
  }
  return changes;
}

function piecesOf(steps: PlannedStep[]): Pieces {
  const isRamp = ({ from, to }: PlannedStep): boolean => Math.abs(to - from) > 0;
  const mostEach = Math.min(MOST_PIECES_A_RAMP, Math.ceil(MOST_RAMP_PIECES / steps.filter(isRamp).length));
  const seconds: number[] = [];
  const watts: number[] = [];
  for (const step of steps) {
    const count = isRamp(step) ? Math.min(Math.ceil(step.seconds / RAMP_PIECE_SECONDS), mostEach) : 1;
    for (let piece = 0; piece < count; piece++) {
      seconds.push(Math.round((step.seconds * (piece + 1)) / count) - Math.round((step.seconds * piece) / count));
      watts.push(step.from + ((step.to - step.from) * (piece + 0.5)) / count);
    }
  }
  return { seconds: Int32Array.from(seconds), watts: Float64Array.from(watts) };
}
