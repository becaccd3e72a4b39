// What the trainer formats (.zwo, .erg, .mrc) have in common: they hold a timed ride with one power at a time.
import { badInput } from "../shared/failure.ts";
import { oneLine } from "../shared/text.ts";
import type { Losses } from "../workout/findings.ts";
import { type Cue, metricOf, type Step, type Target, targetOn, type Workout } from "../workout/model.ts";
import { describeEnd, describeTarget } from "../workout/phrases.ts";
import { ZONE_PERCENTS } from "../workout/power.ts";
import { expandedSteps, timedSeconds, writtenSteps } from "../workout/walk.ts";

/**
 * Refuses a workout that `format` would turn into another, and notes each lesser loss. Cadence and free riding are
 * left to the writer, since the formats differ there.
 */
export function checkTrainerRide(workout: Workout, format: string, losses: Losses): void {
  const steps = writtenSteps(workout.items);
  const refuse = (path: string, reason: string): never => {
    const fits = workout.sport === "walking" || workout.sport === "hiking" ? "fit" : "fit or garmin";
    throw badInput(`${format} holds only timed power rides, and ${reason}; use format ${fits}.`, [
      `${path}: ${reason}`,
    ]);
  };
  const hasPower = steps.some((step) => targetOn(step, "power"));
  if (workout.sport !== "cycling" && !(workout.sport === "generic" && hasPower)) {
    refuse("sport", `the sport is ${workout.sport}, not cycling`);
  }
  for (const step of steps) {
    const { path, end, role } = step;
    if (end.kind !== "time") refuse(path, `${path} is not ended by time (${describeEnd(end)})`);
    if (!Number.isInteger(timedSeconds(step)))
      losses.add(path, `${format} holds whole seconds, so the time is rounded`);
    if (step.exercise || step.weightKg !== undefined || step.stroke || step.equipment) {
      losses.add(path, `${format} has no exercises, loads, strokes or equipment, so they are left out`);
    }
    const power = targetOn(step, "power");
    if (power) notePowerLoss(power, path, format, losses);

    for (const target of [step.target, step.secondary]) {
      if (!target || target === power || metricOf(target) === "cadence") continue;
      const wanted = describeTarget(target, workout);
      const isTheWork = role === "interval" || role === "active";
      if (!power && (isTheWork || !hasPower)) refuse(path, `${path} targets ${wanted} and has no power target`);
      const name = metricOf(target) === "pace" ? "pace" : "heart-rate";
      losses.add(
        path,
        `${format} has no ${name} targets, so ${wanted} is left out${power ? "" : " and the step is free"}`,
      );
    }
  }
}

function notePowerLoss(power: Target, path: string, format: string, losses: Losses): void {
  if (power.kind === "zone") {
    losses.add(
      path,
      `${format} has no zones, so power zone ${power.zone} is written as ${ZONE_PERCENTS[power.zone - 1]}% of FTP`,
    );
  } else if (power.kind === "range" && (power.low === null || power.high === null)) {
    losses.add(path, `${format} has no open-ended ranges, so the trainer will hold the closed end of the power range`);
  } else if (power.kind === "range" && power.low !== power.high) {
    losses.add(path, `${format} holds one power, so the range is written as its midpoint`);
  }
}

interface TimedStep {
  step: Step;
  start: number;
  seconds: number;
}

/** The steps in riding order, on whole seconds. The clock is rounded, not each length, so that nothing drifts. */
export function timeline({ items }: Workout): TimedStep[] {
  const timed: TimedStep[] = [];
  let elapsed = 0;
  for (const step of expandedSteps(items)) {
    const start = Math.round(elapsed);
    elapsed += timedSeconds(step);
    const seconds = Math.round(elapsed) - start;
    if (seconds > 0) timed.push({ step, start, seconds });
  }
  if (timed.length === 0) throw badInput("The workout lasts under a second, which a trainer file cannot hold.");
  return timed;
}

const LABEL_AT = 10;
const NOTES_AT = 25;
/** A message needs this long on screen before the step ends. */
const READING_SECONDS = 5;

/** A step's label, notes and cues as one-line messages, each at a second of its own inside the step. */
export function placeCues({ label, notes, cues }: Step, seconds: number): Cue[] {
  if (label === undefined && notes === undefined && !cues) return [];
  const latest = Math.max(seconds - READING_SECONDS, 0);
  const wanted: Cue[] = [];
  const wouldCollide = notes !== undefined && latest <= LABEL_AT;
  if (label !== undefined) wanted.push({ at: wouldCollide ? 0 : Math.min(LABEL_AT, latest), text: label });
  if (notes !== undefined) wanted.push({ at: Math.min(NOTES_AT, latest), text: notes });
  for (const cue of cues ?? []) wanted.push(cue);
  wanted.sort((a, b) => a.at - b.at);

  const placed: Cue[] = [];
  for (const [index, { at, text }] of wanted.entries()) {
    const previous = placed.at(-1);
    const leavingRoomForTheRest = Math.min(at, seconds - (wanted.length - index));
    const second = Math.max(leavingRoomForTheRest, (previous?.at ?? -1) + 1);
    if (previous && second >= seconds) previous.text += ` | ${oneLine(text)}`;
    else placed.push({ at: second, text: oneLine(text) });
  }
  return placed;
}
