// Intervals.icu stores any text, however it reads it. So its parse is compared with what was meant.
import { Failure } from "../shared/failure.ts";
import { isObject, type JsonObject } from "../shared/json.ts";
import { formatClock } from "../shared/units.ts";
import { type Item, METRICS, type Sport, type Step, type StepEnd, type Target, targetOn } from "../workout/model.ts";
import { describeEnd, describeTarget } from "../workout/phrases.ts";
import { expandedSteps, sumOver, timedSeconds } from "../workout/walk.ts";
import { numberOf } from "./records.ts";
import { sportOfType } from "./sports.ts";
import { workoutOfDoc } from "./workout-doc.ts";

const MOST_STEPS_NAMED = 8;

/** The steps of `event` as parsed, or the reason that they cannot be had. */
function parsedItems(event: JsonObject): Item[] | string {
  try {
    return workoutOfDoc(event)?.workout.items ?? [];
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

/** One line for each step or repeat, as Intervals.icu parsed them. */
export function outlineOf(event: JsonObject): string[] {
  const items = parsedItems(event);
  const sport = sportOfType(event.type);
  const line = (item: Item): string =>
    item.kind === "step" ? describeStep(item, sport) : `${item.count}x (${item.items.map(line).join("; ")})`;
  return typeof items === "string" ? [items] : items.map(line);
}

function describeStep({ end, target, secondary }: Step, sport: Sport): string {
  const targets = [target, secondary].flatMap((each) => (each ? describeTarget(each, { ftp: null, sport }) : []));
  return `${describeEnd(end)} ${targets.length > 0 ? `at ${targets.join(", ")}` : "with no target"}`;
}

/** Compares lengths and targets in the order they are done, however they are grouped into repeats. */
export function differencesFrom(meantItems: Item[], event: JsonObject): string[] {
  const items = parsedItems(event);
  if (typeof items === "string") return [items];
  const [meant, parsed] = [expandedSteps(meantItems), expandedSteps(items)];
  if (parsed.length === 0)
    return meant.length === 0 ? [] : [`steps: meant ${meant.length}, but Intervals.icu returned none`];

  const differences = stepDifferences(meant, parsed, sportOfType(event.type));
  if (meant.length !== parsed.length) {
    differences.unshift(
      `steps: meant ${meant.length} with repeats written out, but Intervals.icu read ${parsed.length}`,
    );
  }
  const seconds = sumOver(meantItems, timedSeconds);
  const total = (isObject(event.workout_doc) && numberOf(event.workout_doc.duration)) || sumOver(items, timedSeconds);
  if (meant.length > 0 && meant.every(({ end }) => end.kind === "time") && Math.abs(total - seconds) >= 1) {
    differences.unshift(`duration: meant ${formatClock(seconds)}, but Intervals.icu read ${formatClock(total)}`);
  }
  return differences;
}

function stepDifferences(meant: Step[], parsed: Step[], sport: Sport): string[] {
  const isSame = stepComparer();
  // With the matching tail set aside, one dropped step does not put all that follow it out of line.
  const shorter = Math.min(meant.length, parsed.length);
  let tail = 0;
  while (tail < shorter && isSame(meant.at(-1 - tail), parsed.at(-1 - tail))) tail++;
  const [wanted, found] = [meant.slice(0, meant.length - tail), parsed.slice(0, parsed.length - tail)];
  const say = (step: Step | undefined): string => (step ? describeStep(step, sport) : "no such step");
  const differences: string[] = [];
  for (let index = 0; index < Math.max(wanted.length, found.length); index++) {
    const [step, read] = [wanted[index], found[index]];
    if (isSame(step, read)) continue;
    if (differences.length === MOST_STEPS_NAMED) return [...differences, "steps: later ones differ too"];
    differences.push(
      `step ${index + 1}${step ? ` (${step.path})` : ""}: meant ${say(step)}, but Intervals.icu read ${say(read)}`,
    );
  }
  return differences;
}

/** The passes of a repeat share their steps, so a pair that has matched once is not compared again. */
function stepComparer(): (meant: Step | undefined, parsed: Step | undefined) => boolean {
  const matches = new Map<Step, Step>();
  return (meant, parsed) => {
    if (!meant || !parsed) return false;
    if (matches.get(meant) !== parsed && isSameStep(meant, parsed)) matches.set(meant, parsed);
    return matches.get(meant) === parsed;
  };
}

function isSameStep(a: Step, b: Step): boolean {
  if (!isSameEnd(a.end, b.end)) return false;
  return METRICS.every((metric) => isSameTarget(targetOn(a, metric), targetOn(b, metric)));
}

function isSameEnd(a: StepEnd, b: StepEnd): boolean {
  if (a.kind === "time" && b.kind === "time") return Math.abs(a.seconds - b.seconds) < 1;
  // Miles and yards come back as rounded metres.
  if (a.kind === "distance" && b.kind === "distance") return Math.abs(a.metres - b.metres) < 1;
  return a.kind === b.kind;
}

function isSameTarget(a: Target | undefined, b: Target | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.kind === "zone" || b.kind === "zone") return a.kind === "zone" && b.kind === "zone" && a.zone === b.zone;
  const [first, second] = [a, b].map((each) => (each.kind === "ramp" ? [each.from, each.to] : [each.low, each.high]));
  const isClose = (end: number): boolean => Math.abs((first?.[end] ?? 0) - (second?.[end] ?? 0)) < 1e-4;
  return a.kind === b.kind && a.unit === b.unit && isClose(0) && isClose(1);
}
