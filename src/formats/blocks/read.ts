import { isObject, type JsonObject } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";
import { W_PRIME_RANGE_J } from "../../workout/analysis.ts";
import { Findings, Losses } from "../../workout/findings.ts";
import { FTP_SOURCES, type Workout } from "../../workout/model.ts";
import { sizeProblems } from "../../workout/walk.ts";
import type { SpecOptions, SpecReading } from "../format.ts";
import { Fields } from "./fields.ts";
import { BAND_MODES, MAX_BAND_PERCENT, SPEC_KEYS } from "./keys.ts";
import { readBlockList } from "./read-block.ts";

const MOST_FTP = 10_000;

export interface BlocksOptions extends SpecOptions {
  /** One warning for each kind, not for each block: nobody wrote the blocks of an imported file. */
  groupWarnings?: boolean;
}

export function readBlocks(values: JsonObject, options: BlocksOptions = {}): SpecReading {
  const errors = new Findings();
  const { groupWarnings = false } = options;
  const warnings = groupWarnings ? new Losses() : new Findings();
  const spec = new Fields(options.ftp === undefined ? values : { ...values, ftp: options.ftp }, "spec", {
    errors,
    warnings,
  });

  const name = readName(spec);
  const ftp = readFtp(spec);
  // The source and date describe the spec's own FTP, not one that replaces it.
  const keepsFtp = ftp === values.ftp;
  const ftpSource = spec.choice("ftp_source", FTP_SOURCES);
  const ftpDate = spec.text("ftp_date", LIMITS.nameChars);
  const workout: Workout = {
    name,
    sport: "cycling",
    ftp: ftp ?? null,
    items: [],
    description: spec.text("description", LIMITS.descriptionChars),
    author: spec.text("author", LIMITS.nameChars),
    filename: spec.text("filename", LIMITS.nameChars),
    ftpSource: keepsFtp ? ftpSource : undefined,
    ftpDate: keepsFtp ? ftpDate : undefined,
    wPrimeJ: readWPrime(spec),
    band: readBand(spec),
  };
  const allowExtreme = spec.flag("allow_extreme_power");
  spec.warnOfStrayKeys(SPEC_KEYS, explainMisplaced);

  if (countBlocks(values, 0) > LIMITS.blocks) {
    spec.fail(`blocks holds more than the limit of ${LIMITS.blocks} blocks; write repetition as a repeat`);
  } else {
    const rules = { errors, warnings, allowExtreme, groupWarnings, ftp: workout.ftp, ftpIsValid: ftp !== undefined };
    workout.items = readBlockList(spec, 0, rules);
    for (const problem of sizeProblems(workout.items)) spec.fail(problem);
  }
  return errors.size > 0
    ? { valid: false, errors: errors.list(), warnings: warnings.list() }
    : { valid: true, workout, warnings: warnings.list() };
}

function readName(spec: Fields): string {
  const { name } = spec.values;
  if (!spec.has("name") || (typeof name === "string" && name.trim() === "")) {
    spec.fail("name is required: give the workout a title");
  }
  return spec.text("name", LIMITS.nameChars) ?? "";
}

/** Null is a stated lack of an FTP; undefined is an error. */
function readFtp(spec: Fields): number | null | undefined {
  if (spec.values.ftp === null) return null;
  if (!spec.has("ftp"))
    return spec.fail("ftp is required: the rider's FTP in watts (ask, never guess), or null if unknown");
  const ftp = spec.number(
    "ftp",
    "a number of watts above zero, such as 250",
    (watts) => watts >= 1 && watts <= MOST_FTP,
  );
  if (ftp !== undefined && (ftp < 50 || ftp > 600)) spec.warn(`ftp ${ftp} is outside the usual 50-600 W; check it`);
  return ftp;
}

function readWPrime(spec: Fields): number | undefined {
  const { min, max } = W_PRIME_RANGE_J;
  return spec.number("w_prime_j", `joules, from ${min} to ${max}`, (joules) => joules >= min && joules <= max);
}

function readBand(spec: Fields): Workout["band"] {
  const percent = spec.number(
    "garmin_target_band_pct",
    `a number from 0 to ${MAX_BAND_PERCENT}`,
    (value) => value >= 0 && value <= MAX_BAND_PERCENT,
  );
  const byRole = spec.choice("garmin_bands", BAND_MODES) === "by_role";
  return percent ?? (byRole ? "by_role" : undefined);
}

function explainMisplaced(key: string): string | undefined {
  return key === "sport"
    ? "sport is ignored: blocks describe a ride, and other sports are written as steps"
    : undefined;
}

function countBlocks({ blocks }: JsonObject, depth: number): number {
  if (!Array.isArray(blocks) || depth > LIMITS.repeatDepth) return 0;
  let count = blocks.length;
  for (const block of blocks) if (isObject(block) && block.type === "repeat") count += countBlocks(block, depth + 1);
  return count;
}
