// What the FIT and Garmin Connect readers share: a sound model out of whatever numbers a file holds.

import { badInput, invalid } from "../shared/failure.ts";
import { LIMITS } from "../shared/limits.ts";
import { cutAt } from "../shared/text.ts";
import type { Losses } from "../workout/findings.ts";
import {
  type Item,
  isPowerUnit,
  METRICS,
  type Metric,
  metricOf,
  type RangeTarget,
  type Step,
  type StepEnd,
  type Workout,
  type ZoneTarget,
} from "../workout/model.ts";
import { sizeProblems, writtenSteps } from "../workout/walk.ts";
import { type DeviceUnit, SCALES } from "./bands.ts";
import { nameFromFile } from "./filename.ts";
import type { Reading, ReadOptions } from "./format.ts";
import { metricName, ZONE_COUNT } from "./metrics.ts";
import { poolYards } from "./pool.ts";

export type ReadTarget = RangeTarget | ZoneTarget;

/** Well past any sprint, so a bound above it only says "no limit". */
const MOST_WATTS = 4000;
/** A range such as 1-3 W is a band around almost nothing, not one with an open floor. */
const NEAR_FLOOR = 3;

/** Takes the bounds in either order. An absent bound, or the extreme that stands in for one, is open. */
export function readRange(
  unit: DeviceUnit,
  first: number | undefined,
  second: number | undefined,
  path: string,
  losses: Losses,
): RangeTarget | undefined {
  const { floor, ceiling, symbol } = SCALES[unit];
  const most = unit === "watts" ? MOST_WATTS : ceiling;
  const isReversed = first !== undefined && second !== undefined && first > second;
  const [low, high] = isReversed ? [second, first] : [first, second];
  if (![low, high].every((bound) => bound === undefined || bound >= 0)) {
    losses.add(path, "a bound of the target is negative or not a number, so the target is left out");
    return undefined;
  }
  if (low !== undefined && low > most) {
    losses.add(path, `the target of ${low}${symbol} is not one that an athlete can hold, so it is left out`);
    return undefined;
  }
  // Garmin's editor puts the faster pace first.
  if (isReversed && unit !== "metres_per_second") losses.add(path, "the target's bounds were in the wrong order");
  if (low && low === high) return { kind: "range", unit, low, high };

  const isFloor = isPowerUnit(unit)
    ? low === floor && !(high !== undefined && high <= NEAR_FLOOR)
    : (low ?? 0) <= floor;
  const openLow = low === undefined || isFloor;
  const openHigh = high === undefined || high === ceiling || high > most;
  if (high === 0 || (openHigh && (openLow || low === 0))) {
    losses.add(path, "the target has no bounds, so the step has no target");
    return undefined;
  }
  return { kind: "range", unit, low: openLow ? null : low, high: openHigh ? null : high };
}

export function readZone(metric: Metric, zone: number, path: string, losses: Losses): ZoneTarget | undefined {
  if (Number.isInteger(zone) && zone >= 1 && zone <= ZONE_COUNT[metric]) return { kind: "zone", metric, zone };
  losses.add(path, `there is no ${metricName(metric)} zone ${zone}, so the target is left out`);
  return undefined;
}

/** Gives the step its targets in the model's order. A timed ride's lone cadence is a free ride's. */
export function setTargets(step: Step, targets: (ReadTarget | undefined)[], isRide: boolean, losses: Losses): void {
  let [first, second] = targets.filter((target) => target !== undefined);
  if (first && second) {
    const order = METRICS.indexOf(metricOf(first)) - METRICS.indexOf(metricOf(second));
    if (order === 0) {
      losses.add(step.path, "both targets are on the same measure, so the second is left out");
      second = undefined;
    } else if (order > 0) {
      losses.add(step.path, `the second target, ${metricName(metricOf(second))}, becomes the primary one`);
      [first, second] = [second, first];
    }
  }
  if (isRide && first?.kind === "range" && first.unit === "rpm") [first, second] = [undefined, first];
  if (first) step.target = first;
  if (second) step.secondary = second;
}

/** The lap button, in place of an ending that the model lacks or that makes no sense. */
export function lapInstead(what: string, path: string, losses: Losses): StepEnd {
  losses.add(path, `the step ends on ${what}, so it now ends on the lap button`);
  return { kind: "lap" };
}

export function thresholdEnd(
  direction: "above" | "below",
  unit: Extract<StepEnd, { kind: "threshold" }>["unit"],
  value: number,
  path: string,
  losses: Losses,
): StepEnd {
  const { ceiling, symbol } = SCALES[unit];
  if (value >= 1 && value <= ceiling) return { kind: "threshold", direction, unit, value };
  return lapInstead(`an impossible ${value}${symbol}`, path, losses);
}

export function tooDeep(path: string): Error {
  return badInput(`${path}: repeats nest more than ${LIMITS.repeatDepth} deep, which is the limit.`);
}

/** Trimmed, or undefined if blank. */
export function readText(
  text: string | undefined,
  mostChars: number,
  path: string,
  losses: Losses,
): string | undefined {
  const trimmed = text?.trim();
  if (!trimmed || trimmed.length <= mostChars) return trimmed || undefined;
  losses.add(path, `a text is cut to ${mostChars} characters`);
  return cutAt(trimmed, mostChars);
}

export function readName(name: string | undefined, { filename }: ReadOptions, losses: Losses): string {
  const given = name || nameFromFile(filename?.replace(/\.(?:fit|json)$/i, ""));
  return readText(given, LIMITS.nameChars, "workout", losses) ?? "Workout";
}

export function finishReading(workout: Workout, format: string, losses: Losses): Reading {
  if (workout.items.length === 0) throw badInput(`This ${format} workout has no steps.`);
  const problems = sizeProblems(workout.items);
  if (problems.length > 0)
    throw invalid(
      `${format} workout`,
      problems.map((problem) => `workout: ${problem}`),
    );
  // The file's ranges are already what its author wanted on the device, so writing it again must not widen them.
  if (hasUnbandedNumber(workout.items)) workout.band = 0;
  if (workout.sport === "swimming" && poolYards(workout.poolLengthM) !== null) quotePacesInYards(workout.items);
  return { workout, warnings: losses.list() };
}

/** A file holds speeds, and whoever swims in a yard pool thinks of them per 100 yards. */
function quotePacesInYards(items: Item[]): void {
  for (const { target } of writtenSteps(items)) {
    if (target?.kind === "range" && target.unit === "metres_per_second") target.paceUnit = "100yd";
  }
}

function hasUnbandedNumber(items: Item[]): boolean {
  return writtenSteps(items).some(({ target, secondary }) =>
    [target, secondary].some((each) => each?.kind === "range" && each.unit !== "rpm" && each.low === each.high),
  );
}
