import { round } from "../../shared/units.ts";
import type { PowerUnit, RampTarget, RangeTarget } from "../../workout/model.ts";
import { convertPower, PERCENT_TOLERANCE } from "../../workout/power.ts";
import type { Fields } from "./fields.ts";

export interface PowerRules {
  ftp: number | null;
  /** False when the spec's FTP is wrong, which is reported once and not again by each block that needs it. */
  ftpIsValid: boolean;
  allowExtreme: boolean;
  /** Leaves the figure out of a warning, so that those of one kind read alike. */
  groupWarnings: boolean;
}

type Verdict = "usual" | "unusual" | "zero" | "sprint" | "extreme" | "impossible";

const SPRINT_SECONDS = 30;
const SPRINT_PERCENT = 300;
const MOST_WATTS = 10_000;

/** An `extreme` power is an error unless the spec allows it, because it is usually a unit mix-up. */
export function judgePower(value: number, unit: PowerUnit, seconds: number, ftp: number | null): Verdict {
  if (value === 0) return "zero";
  const percent = convertPower(value, unit, "percent_ftp", ftp);
  if (percent === null) return value < 0 || value > MOST_WATTS ? "impossible" : "usual";
  const within = (low: number, high: number): boolean =>
    percent >= low - PERCENT_TOLERANCE && percent <= high + PERCENT_TOLERANCE;
  if (within(30, 160)) return "usual";
  if (within(20, 200)) return "unusual";
  if (value < 0 || !within(0, 1000)) return "impossible";
  const isSprint = percent > 200 && seconds <= SPRINT_SECONDS && (unit === "watts" || percent <= SPRINT_PERCENT);
  return isSprint ? "sprint" : "extreme";
}

const KEYS = {
  power: { percent_ftp: "power_pct", watts: "power_w" },
  from: { percent_ftp: "from_pct", watts: "from_w" },
  to: { percent_ftp: "to_pct", watts: "to_w" },
} as const;
type KeyPair = (typeof KEYS)[keyof typeof KEYS];

interface Power {
  unit: PowerUnit;
  low: number;
  high: number;
}

export function readSteadyPower(block: Fields, seconds: number, rules: PowerRules): RangeTarget | undefined {
  const power = readPower(block, KEYS.power, seconds, rules);
  return power && { kind: "range", unit: power.unit, low: power.low, high: power.high };
}

export function readRampPower(block: Fields, seconds: number, rules: PowerRules): RampTarget | undefined {
  const start = readRampEnd(block, KEYS.from, seconds, rules);
  const end = readRampEnd(block, KEYS.to, seconds, rules);
  const pieces = block.number(
    "ramp_steps",
    `a whole number from 1 to the ramp's length in seconds (${seconds})`,
    (count) => Number.isInteger(count) && count >= 1 && count <= seconds,
  );
  if (!start || !end) return undefined;

  const unit = start.unit === end.unit ? start.unit : "watts";
  const from = convertPower(start.low, start.unit, unit, rules.ftp);
  const to = convertPower(end.low, end.unit, unit, rules.ftp);
  if (from === null || to === null) {
    if (rules.ftpIsValid) block.fail("a ramp with one end in watts and one in percent needs an ftp; or use one unit");
    return undefined;
  }
  if (Math.abs(from - to) < PERCENT_TOLERANCE) {
    const keys = `${KEYS.from[start.unit]} and ${KEYS.to[end.unit]}`;
    return block.fail(`the ramp is flat, as ${keys} are the same power; change one end or use type "steady"`);
  }
  return { kind: "ramp", unit, from, to, pieces: pieces ?? 1 };
}

function readRampEnd(block: Fields, keys: KeyPair, seconds: number, rules: PowerRules): Power | undefined {
  const power = readPower(block, keys, seconds, rules);
  if (!power || power.low === power.high) return power;
  return block.fail(`${keys[power.unit]} must be one number, since the end of a ramp cannot be a range`);
}

function readPower(block: Fields, keys: KeyPair, seconds: number, rules: PowerRules): Power | undefined {
  const inWatts = block.has(keys.watts);
  if (inWatts === block.has(keys.percent_ftp)) {
    return block.fail(
      inWatts
        ? `${keys.percent_ftp} and ${keys.watts} are both given; keep one`
        : `give ${keys.percent_ftp} (percent of FTP) or ${keys.watts} (watts)`,
    );
  }
  const unit = inWatts ? "watts" : "percent_ftp";
  const pair = block.pair(keys[unit]);
  if (!pair) return undefined;
  const [low, high] = pair;
  checkPower(block, keys, unit, low, seconds, rules);
  if (high !== low) checkPower(block, keys, unit, high, seconds, rules);
  return { unit, low, high };
}

function checkPower(
  block: Fields,
  keys: KeyPair,
  unit: PowerUnit,
  value: number,
  seconds: number,
  rules: PowerRules,
): void {
  const verdict = judgePower(value, unit, seconds, rules.ftp);
  if (verdict === "usual") return;
  const percent = convertPower(value, unit, "percent_ftp", rules.ftp);
  const fact = `${keys[unit]} ${value} is ${percent === null ? `${value} W` : `${round(percent, 1)}% of FTP`}`;
  const doubted = rules.groupWarnings ? `the power is ${(percent ?? 0) > 100 ? "high" : "low"}` : fact;

  if (verdict === "zero")
    block.warn(`${keys[unit]} is 0, so a trainer gives no resistance; type "free" sets no target`);
  else if (verdict === "unusual") block.warn(`${doubted}, outside the usual 30-160%; check that it is meant`);
  else if (verdict === "sprint") block.warn(`${doubted}, accepted as a sprint of ${SPRINT_SECONDS} s or less`);
  else if (verdict === "impossible") block.fail(`${fact}, outside the limit of 0-1000%; ${mixUp(keys, unit, value)}`);
  else if (rules.allowExtreme) block.warn(`${doubted}, outside 20-200%, which allow_extreme_power permits`);
  else {
    block.fail(
      `${fact}, outside 20-200%; ${mixUp(keys, unit, value)}. If it is meant, set "allow_extreme_power": true on the spec`,
    );
  }
}

function mixUp(keys: KeyPair, unit: PowerUnit, value: number): string {
  if (value < 0) return "power cannot be negative";
  if (value <= 3)
    return `this looks like a unit mix-up: for ${round(value * 100)}% write ${keys.percent_ftp} ${round(value * 100)}`;
  return unit === "watts"
    ? `this looks like a unit mix-up or a wrong ftp: percent goes in ${keys.percent_ftp}`
    : `this looks like a unit mix-up: watts go in ${keys.watts}`;
}
