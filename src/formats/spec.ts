// A spec is JSON in one of two forms, and its `blocks` or `steps` key says which.
import { invalid } from "../shared/failure.ts";
import { isAbsent, isObject, type JsonObject, quote } from "../shared/json.ts";
import { exhaustionWarning } from "../workout/analysis.ts";
import type { Workout } from "../workout/model.ts";
import { type BlocksOptions, readBlocks } from "./blocks/read.ts";
import { fitsBlocks, writeBlocks } from "./blocks/write.ts";
import type { Reading, SpecOptions, SpecReading, Written } from "./format.ts";
import { readSteps } from "./steps/read.ts";
import { writeSteps } from "./steps/write.ts";

export function readSpec(spec: unknown, options: BlocksOptions = {}): SpecReading {
  if (!isObject(spec))
    return refused(`must be a JSON object with name, ftp and blocks, or with steps, not ${quote(spec)}`);
  const hasSteps = !isAbsent(spec.steps);
  if (hasSteps && !isAbsent(spec.blocks)) return refused("give blocks or steps, not both");

  const isStepsForm = hasSteps || (!("blocks" in spec) && ("steps" in spec || "sport" in spec));
  const reading = isStepsForm ? readSteps(spec, options) : readBlocks(spec, options);
  const exhaustion = reading.valid && exhaustionWarning(reading.workout);
  if (exhaustion) reading.warnings.push(exhaustion);
  return reading;
}

/** As `readSpec`, but throws the errors. */
export function requireSpec(spec: unknown, options?: SpecOptions): Reading {
  const reading = readSpec(spec, options);
  if (reading.valid) return reading;
  const failure = invalid("spec", reading.errors);
  // A misspelt key is only a warning, and is often the cause of the error.
  if (reading.warnings.length > 0) failure.details.warnings = reading.warnings;
  throw failure;
}

/** A timed power ride becomes `blocks`, and anything else `steps`. */
export function writeSpec(workout: Workout): Written<JsonObject> {
  return fitsBlocks(workout) ? writeBlocks(workout) : writeSteps(workout);
}

/** The spec as written, but for another FTP. The old one's source and date go with it. */
export function withFtp(spec: JsonObject, ftp: number | undefined): JsonObject {
  if (ftp === undefined || ftp === spec.ftp) return spec;
  const { ftp_source: _source, ftp_date: _date, ...rest } = spec;
  return { ...rest, ftp };
}

function refused(reason: string): SpecReading {
  return { valid: false, errors: [`spec: ${reason}`], warnings: [] };
}
