// The package's public interface. It speaks only of specs and files, so that the model behind them stays free to change.
import { garminBand } from "./formats/bands.ts";
import type { SpecOptions } from "./formats/format.ts";
import { type ImportOptions, importFile as importWorkout } from "./formats/import.ts";
import { readSpec, requireSpec, withFtp } from "./formats/spec.ts";
import { FORMAT_NAMES, type FormatName, type RenderedFile, renderFile as renderWorkout } from "./formats/table.ts";
import { Failure, invalid } from "./shared/failure.ts";
import { isOneOf, type JsonObject, quote } from "./shared/json.ts";
import { type Analysis, analyse } from "./workout/analysis.ts";
import { blockRows, type Row, tableHeading, tableLines } from "./workout/block-table.ts";
import { trainingLoad } from "./workout/load.ts";
import { powerProfile } from "./workout/profile.ts";
import { type Summary, summarise } from "./workout/summary.ts";

export type { Analysis, FormatName, ImportOptions, Row, SpecOptions, Summary };
export { Failure, FORMAT_NAMES };

interface Findings {
  /** Each repair, guess and loss. Show them to the athlete. */
  warnings: string[];
  summary: Summary;
}

export type Validation =
  ({ valid: true; errors: string[] } & Findings) | { valid: false; errors: string[]; warnings: string[] };

export interface Description extends Findings {
  /** The block table under its heading. */
  text: string;
  rows: Row[];
  analysis: Analysis;
}

export interface ImportedSpec extends Findings {
  format: FormatName;
  spec: JsonObject;
}

/** `body` is bytes for FIT, and text for the rest. */
export interface WorkoutFile extends RenderedFile, Findings {}

/** Every error in a spec of either form, each as `path: reason`. The other functions throw them, as a `Failure`. */
export function validateSpec(spec: unknown, options: SpecOptions = {}): Validation {
  const reading = readSpec(spec, options);
  if (!reading.valid) return reading;
  return { valid: true, errors: [], warnings: reading.warnings, summary: summarise(reading.workout) };
}

/** The whole block table, the load figures, the time in zones and the W′ balance. */
export function describeSpec(spec: unknown, options: SpecOptions = {}): Description {
  const { workout, warnings } = requireSpec(spec, options);
  const profile = powerProfile(workout);
  const load = profile && trainingLoad(profile);
  const summary = summarise(workout, profile, load);
  const rows = blockRows(workout, garminBand);
  const parts = [tableHeading(workout, summary, load), tableLines(rows).join("\n"), summary.estimate_note];
  return { text: parts.filter(Boolean).join("\n\n"), rows, summary, analysis: analyse(workout, profile), warnings };
}

/** A file of any format as a spec. Give bytes where you have them, so that the encoding is worked out too. */
export function importFile(file: Uint8Array | string, options: ImportOptions = {}): ImportedSpec {
  if (typeof file !== "string" && !ArrayBuffer.isView(file)) {
    throw invalid("arguments", ["file: must be a Uint8Array or a string; a spec object goes to renderFile"]);
  }
  if (options.format !== undefined) checkFormat(options.format);
  const { format, spec, workout, warnings } = importWorkout(file, options);
  return { format, spec, warnings, summary: summarise(workout) };
}

/** A spec as a file. Refuses where the format would make it another workout. */
export function renderFile(spec: unknown, format: FormatName, options: SpecOptions = {}): WorkoutFile {
  checkFormat(format);
  const { workout, warnings } = requireSpec(spec, options);
  const file = renderWorkout(workout, format, { spec: withFtp(spec as JsonObject, options.ftp) });
  return { ...file, warnings: [...warnings, ...file.warnings], summary: summarise(workout) };
}

/** `importFile`, then `renderFile`, with the warnings of both. */
export function convertFile(file: Uint8Array | string, to: FormatName, options: ImportOptions = {}): WorkoutFile {
  const { spec, warnings } = importFile(file, options);
  const converted = renderFile(spec, to);
  return { ...converted, warnings: [...new Set([...warnings, ...converted.warnings])] };
}

/** For callers with no type checker. */
function checkFormat(format: unknown): void {
  if (isOneOf(FORMAT_NAMES, format)) return;
  throw invalid("arguments", [`format: must be one of ${FORMAT_NAMES.join(", ")}, not ${quote(format)}`]);
}
