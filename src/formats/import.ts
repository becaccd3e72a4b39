import { badInput, Failure, invalid } from "../shared/failure.ts";
import { isObject, type JsonObject } from "../shared/json.ts";
import { LIMITS, MIB } from "../shared/limits.ts";
import type { Workout } from "../workout/model.ts";
import { powerLine } from "../workout/power.ts";
import { foldRepeats } from "../workout/repeats.ts";
import { countEntries, timedSeconds, writtenSteps } from "../workout/walk.ts";
import { judgePower } from "./blocks/power.ts";
import { detectFormat } from "./detect.ts";
import { READERS } from "./readers.ts";
import { readSpec, withFtp, writeSpec } from "./spec.ts";
import { type FormatName, formatOfExtension } from "./table.ts";

export interface ImportOptions {
  /** Names the workout when the file does not. Its extension is a hint, as `format` is. */
  filename?: string;
  /** Only settles what the content leaves open. */
  format?: FormatName;
  /** The rider's FTP: percent targets follow it and watt targets stay. */
  ftp?: number;
}

export interface Imported {
  format: FormatName;
  /** Valid, and as it was written if the file was a spec. */
  spec: JsonObject;
  /** What `spec` reads as. */
  workout: Workout;
  warnings: string[];
}

/** Any readable file as a spec. Refuses with a `Failure` that names the cause. */
export function importFile(input: Uint8Array | string, options: ImportOptions = {}): Imported {
  if (input.length > LIMITS.requestBytes) {
    throw new Failure("too_large", `The file is over the limit of ${LIMITS.requestBytes / MIB} MiB for a workout.`);
  }
  const { filename, ftp } = options;
  const hint = options.format ?? formatOfExtension(filename ?? "");
  const { format, source, warnings } = detectFormat(input, hint);
  const isJustGeneric = options.format === undefined && (hint === "text" || (hint === "spec" && format === "garmin"));
  if (hint && hint !== format && !isJustGeneric) {
    warnings.push(`file: it is labelled ${hint} but its content is ${format}, and the content decides`);
  }

  const reading = READERS[format](source, { filename, ftp });
  warnings.push(...reading.warnings);
  if (format === "spec" && isObject(source.json)) {
    return { format, spec: withFtp(source.json, ftp), workout: reading.workout, warnings };
  }

  const written = asValidSpec(reading.workout, format, ftp);
  return { format, ...written, warnings: [...new Set([...warnings, ...written.warnings])] };
}

/** Writes the spec and reads it back, so that nothing invalid is ever handed out. */
function asValidSpec(workout: Workout, format: FormatName, ftp: number | undefined): Omit<Imported, "format"> {
  const warnings: string[] = [];
  // A .zwo that states an FTP means its targets as watts, which another FTP would change.
  const keepsFtp = format === "zwo" && workout.ftp !== null;
  if (keepsFtp && ftp !== undefined && ftp !== workout.ftp) {
    warnings.push(`file: its ftpOverride of ${workout.ftp} W fixes the watts, so it was kept in place of ftp ${ftp}`);
  }
  const items = foldRepeats(workout.items);
  const entries = countEntries(items);
  if (entries > LIMITS.blocks) {
    throw badInput(
      `This file holds ${entries} steps even with its repetition folded, and the limit is ${LIMITS.blocks}.`,
    );
  }
  const written = writeSpec({ ...workout, ftp: keepsFtp ? workout.ftp : (ftp ?? workout.ftp), items });
  const spec = allowLaterFtp(written.body, workout);
  const proof = readSpec(spec, { groupWarnings: true });
  if (!proof.valid) throw invalid("workout in this file", proof.errors);
  return { spec, workout: proof.workout, warnings: [...warnings, ...written.warnings, ...proof.warnings] };
}

/** Between them, they span most riders. */
const LIKELY_FTPS = [175, 325];

/** Watts in a file are no unit mix-up, so a ramp test with no FTP must not turn invalid on the day that it gets one. */
function allowLaterFtp(spec: JsonObject, { items }: Workout): JsonObject {
  const { blocks, ...heading } = spec;
  if (spec.ftp !== null || !blocks) return spec;
  const wouldBeExtreme = writtenSteps(items).some((step) => {
    const line = powerLine(step);
    const isExtreme = (watts: number): boolean =>
      LIKELY_FTPS.some((ftp) => judgePower(watts, "watts", timedSeconds(step), ftp) === "extreme");
    return line?.unit === "watts" && (isExtreme(line.from) || isExtreme(line.to));
  });
  return wouldBeExtreme ? { ...heading, allow_extreme_power: true, blocks } : spec;
}
