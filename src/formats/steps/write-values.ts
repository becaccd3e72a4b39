// A step's end and targets as keys of the `steps` form, brought within that form's limits.

import type { JsonObject } from "../../shared/json.ts";
import { METRES_PER, PACE_METRES, type PaceUnit, round, tidyDistanceUnit, twoDigits } from "../../shared/units.ts";
import type { Lose } from "../../workout/findings.ts";
import { METRIC_OF_UNIT, type Sport, type StepEnd, type Target, type Unit } from "../../workout/model.ts";
import { usualPaceUnit } from "../../workout/pace.ts";
import { metricName, ZONE_COUNT } from "../metrics.ts";
import {
  BOUNDS,
  type Bounds,
  DISTANCE_KEY,
  PACE_KEY,
  RANGE_KEY,
  SPEED_SCALE,
  UNIT_BOUNDS,
  ZONE_KEY,
} from "./vocabulary.ts";

/** The nearest value that the form can hold. */
export function fitted(value: number, { min, max, whole }: Bounds, subject: string, lose: Lose): number {
  const held = Math.min(max, Math.max(min, value));
  if (held !== value) lose(`${subject} is outside ${min} to ${max}, so it became ${held}`);
  if (!whole) return held;
  if (Math.abs(round(held) - held) > 1e-6) lose(`${subject} is rounded to a whole number`);
  return round(held);
}

/** Seconds below a minute stay a number; longer times read better as a clock. */
export function clockOrSeconds(seconds: number): number | string {
  const exact = round(seconds, 3);
  if (exact < 60) return exact;
  const minutes = Math.floor(exact / 60);
  const head = minutes < 60 ? `${minutes}` : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${head}:${twoDigits(round(exact % 60, 3))}`;
}

/** `value` with the fewest decimals for which `isClose` holds. */
function shortest(value: number, isClose: (rounded: number) => boolean): number {
  let decimals = 0;
  while (decimals < 6 && !isClose(round(value, decimals))) decimals++;
  return round(value, decimals);
}

// FIT holds centimetres and millimetres a second, so what came from a file is only that exact.
const METRES_DECIMALS = 2;
const SPEED_DECIMALS = 3;

/** Whether the two are within half a last digit, and a file would hold the same number for both. */
function areAlike(near: number, value: number, decimals: number): boolean {
  return Math.abs(near - value) * 10 ** decimals < 0.51 && round(near, decimals) === round(value, decimals);
}

export function endKeys(end: StepEnd, lose: Lose): JsonObject {
  switch (end.kind) {
    case "lap":
      return {};
    case "time":
      return { goal_s: clockOrSeconds(Math.max(end.seconds, 0.001)) };
    case "calories":
      return { goal_calories: fitted(end.calories, BOUNDS.calories, "the calorie goal", lose) };
    case "reps":
      return { goal_reps: fitted(end.reps, BOUNDS.reps, "the number of reps", lose) };
    case "threshold": {
      const key = `until_${METRIC_OF_UNIT[end.unit] === "power" ? "watts" : "hr"}_${end.direction}`;
      return { [key]: plainValue(end.value, end.unit, lose) };
    }
    case "distance": {
      const metres = fitted(end.metres, BOUNDS.metres, "the distance in metres", lose);
      const unit = end.shownIn ?? tidyDistanceUnit(metres);
      const each = METRES_PER[unit];
      const amount = shortest(metres / each, (near) => areAlike(near * each, metres, METRES_DECIMALS));
      return { [DISTANCE_KEY[unit]]: amount };
    }
  }
}

const SPELLING: Record<Unit, { subject: string; suffix?: string }> = {
  watts: { subject: "power in watts" },
  percent_ftp: { subject: "percent of FTP", suffix: "%" },
  bpm: { subject: "heart rate in bpm" },
  percent_max_hr: { subject: "percent of maximum heart rate", suffix: "%" },
  percent_threshold_hr: { subject: "percent of threshold heart rate", suffix: "% LTHR" },
  percent_threshold_pace: { subject: "percent of threshold pace", suffix: "%" },
  metres_per_second: { subject: "speed in m/s" },
  rpm: { subject: "cadence" },
};

function plainValue(value: number, unit: Unit, lose: Lose): number | string {
  const { subject, suffix } = SPELLING[unit];
  const held = round(fitted(value, UNIT_BOUNDS[unit], subject, lose), 3);
  return suffix ? `${held}${suffix}` : held;
}

/** A pace per `paceUnit`, or kilometres an hour without one. */
function speedValue(speed: number, paceUnit: PaceUnit | undefined, lose: Lose): number | string {
  const bounds = UNIT_BOUNDS.metres_per_second;
  const held = fitted(speed, bounds, SPELLING.metres_per_second.subject, lose);
  const isClose = (near: number): boolean =>
    areAlike(near, held, SPEED_DECIMALS) && near >= bounds.min && near <= bounds.max;
  const kmh = SPEED_SCALE.target_speed_kmh;
  if (!paceUnit) return shortest(held / kmh, (near) => isClose(near * kmh));
  const metres = PACE_METRES[paceUnit];
  return clockOrSeconds(shortest(metres / held, (near) => isClose(metres / near)));
}

export function targetKeys(target: Target, sport: Sport, lose: Lose): JsonObject {
  if (target.kind === "zone") {
    const bounds: Bounds = { min: 1, max: ZONE_COUNT[target.metric], whole: true };
    return { [ZONE_KEY[target.metric]]: fitted(target.zone, bounds, `the ${metricName(target.metric)} zone`, lose) };
  }
  const { unit } = target;
  const paceUnit = target.paceUnit ?? (sport === "cycling" ? undefined : usualPaceUnit(sport));
  const isSpeed = unit === "metres_per_second";
  const speedKey = paceUnit ? PACE_KEY[paceUnit] : "target_speed_kmh";
  const key = isSpeed ? speedKey : RANGE_KEY[METRIC_OF_UNIT[unit]];
  const spell = (value: number | null): number | string => {
    if (value === null) return "-";
    return isSpeed ? speedValue(value, paceUnit, lose) : plainValue(value, unit, lose);
  };
  const [first, second] = (target.kind === "ramp" ? [target.from, target.to] : [target.low, target.high]).map(spell);
  if (target.kind === "range") return { [key]: first === second ? first : [first, second] };
  if (first !== second)
    return { [key]: [first, second], ramp: true, ...(target.pieces > 1 && { ramp_steps: target.pieces }) };
  lose("the ramp's ends are equal once rounded, so it became a steady target");
  return { [key]: first };
}
