// One end of a target, or the value that ends a step: a number with its unit.
import { isOneOf } from "../../shared/json.ts";
import { PACE_METRES, type PaceUnit, parseSeconds, round } from "../../shared/units.ts";
import type { Unit } from "../../workout/model.ts";
import { expected, type Field, isWithin, numeric, readNumber, refuse } from "./fields.ts";
import { UNIT_BOUNDS } from "./vocabulary.ts";

export interface Quantity<U extends Unit = Unit> {
  unit: U;
  value: number;
  paceUnit?: PaceUnit;
}

const PERCENT = /^(\d+(?:\.\d+)?) ?% ?([a-z]*)$/;
const PACE_UNITS: PaceUnit[] = ["km", "mi", "100m", "100yd", "500m"];
const PACE_WITH_UNIT = new RegExp(String.raw`^([\d:.]+) ?/(${PACE_UNITS.join("|")})$`);

const lowerCase = (value: unknown): string => (typeof value === "string" ? value.trim().toLowerCase() : "");

/** A number in `plain`, or a percentage whose closing word is one of `percents`, if it is within that unit's bounds. */
function quantity<U extends Unit>(written: unknown, plain: U | null, percents: [string, U][]): Quantity<U> | undefined {
  const percent = typeof written === "string" && written.includes("%") ? PERCENT.exec(lowerCase(written)) : null;
  const unit = percent ? percents.find(([word]) => word === percent[2])?.[1] : plain;
  if (!unit) return undefined;
  const value = numeric(percent ? percent[1] : written);
  return isWithin(value, UNIT_BOUNDS[unit]) ? { unit, value } : undefined;
}

export function readPower(field: Field): Quantity<"watts" | "percent_ftp"> | undefined {
  return (
    quantity(field.value, "watts", [
      ["", "percent_ftp"],
      ["ftp", "percent_ftp"],
    ]) ?? expected(field, 'whole watts from 1 to 2000, or a whole "1%" to "1000%" of FTP')
  );
}

const HEART_RATE = 'whole bpm from 20 to 255, or a whole "1%" to "100%" of maximum heart rate';
const OF_MAXIMUM: [string, "percent_max_hr"][] = [
  ["", "percent_max_hr"],
  ["max", "percent_max_hr"],
];

/** No device ends a step on a share of threshold heart rate. */
export function readEndingHeartRate(field: Field): Quantity<"bpm" | "percent_max_hr"> | undefined {
  return quantity(field.value, "bpm", OF_MAXIMUM) ?? expected(field, HEART_RATE);
}

export function readHeartRate(field: Field): Quantity | undefined {
  return (
    quantity<Unit>(field.value, "bpm", [...OF_MAXIMUM, ["lthr", "percent_threshold_hr"]]) ??
    expected(field, `${HEART_RATE}, or "1% LTHR" to "200% LTHR"`)
  );
}

export function readCadence(field: Field): Quantity | undefined {
  const value = readNumber(field, UNIT_BOUNDS.rpm);
  return value === undefined ? undefined : { unit: "rpm", value };
}

/** Seconds above zero, to the millisecond. */
export function secondsOf(written: unknown): number | undefined {
  const seconds = numeric(typeof written === "string" ? parseSeconds(written.trim()) : written);
  return seconds !== undefined && round(seconds, 3) > 0 ? round(seconds, 3) : undefined;
}

function speed(field: Field, value: number, advice: string): Quantity | undefined {
  const { min, max } = UNIT_BOUNDS.metres_per_second;
  if (value >= min && value <= max) return { unit: "metres_per_second", value };
  return refuse(field, `that is ${round(value, 2)} m/s, and a speed must be from ${min} to ${max} m/s; ${advice}`);
}

/** A time per `keyUnit`, a time with its own unit where the key has none, or a percentage of threshold pace. */
export function readPace(field: Field, keyUnit?: PaceUnit): Quantity | undefined {
  const percent = quantity(field.value, null, [
    ["", "percent_threshold_pace"],
    ["pace", "percent_threshold_pace"],
  ]);
  if (percent) return percent;
  const withUnit = PACE_WITH_UNIT.exec(lowerCase(field.value));
  const unit = withUnit?.[2] ?? keyUnit;
  const seconds = secondsOf(withUnit?.[1] ?? field.value);
  if (seconds === undefined || !isOneOf(PACE_UNITS, unit) || (keyUnit !== undefined && unit !== keyUnit)) {
    const form = keyUnit ? `a time per ${keyUnit} such as "4:30"` : 'a pace with its unit such as "4:30/km"';
    return expected(field, `${form}, or "1%" to "300%" of threshold pace`);
  }
  const read = speed(field, PACE_METRES[unit] / seconds, 'write a pace as "mm:ss", since a number means seconds');
  return read && { unit: read.unit, value: read.value, paceUnit: unit };
}

export function readSpeed(field: Field, metresPerSecondEach: number): Quantity | undefined {
  const value = numeric(field.value);
  if (value === undefined) return expected(field, "a speed as a number");
  return speed(field, value * metresPerSecondEach, "check the unit");
}
