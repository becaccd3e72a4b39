// From what a caller sent to an entry that is ready to store.
import { writeFit } from "../../formats/fit/write.ts";
import { readSpec } from "../../formats/spec.ts";
import { readSteps } from "../../formats/steps/read.ts";
import { WORKOUT_KEYS } from "../../formats/steps/vocabulary.ts";
import { writeSteps } from "../../formats/steps/write.ts";
import { utf8 } from "../../shared/bytes.ts";
import { Failure, invalid } from "../../shared/failure.ts";
import { defined, isAbsent, isObject, type JsonObject, quote } from "../../shared/json.ts";
import { KIB, LIMITS } from "../../shared/limits.ts";
import { didYouMean } from "../../shared/suggest.ts";
import type { Digest, PlanDraft, PlanEntry } from "../../store/plan.ts";
import type { Workout } from "../../workout/model.ts";
import { stepLines } from "../../workout/step-lines.ts";
import { summarise } from "../../workout/summary.ts";
import type { ToolContext } from "../context.ts";
import { dateProblem } from "./dates.ts";
import { type SavedSpecs, writtenSpec } from "./source.ts";
import { READ_ONLY_KEYS } from "./view.ts";

const ENTRY_KEYS = [...WORKOUT_KEYS, "spec", "spec_name"];
const OUTLINE_CHARS = 6000;
const KEPT_WARNINGS = 20;

interface DraftOptions {
  savedSpecs?: SavedSpecs;
  /** The entry that this one replaces. */
  replaces?: PlanEntry;
}

/** Throws a `Failure` that lists every fault. */
export async function draftOf(input: unknown, context: ToolContext, options: DraftOptions = {}): Promise<PlanDraft> {
  if (!isObject(input)) throw invalid("workout", [`spec: must be an object with date and steps, not ${quote(input)}`]);
  const errors = Object.keys(input)
    .filter((key) => !ENTRY_KEYS.includes(key) && !READ_ONLY_KEYS.includes(key))
    .map(
      (key) => `spec: unknown key ${quote(key)}${didYouMean(key, ENTRY_KEYS)} (legal keys: ${ENTRY_KEYS.join(", ")})`,
    );
  if (!options.replaces && !isAbsent(input.id) && isAbsent(input.version)) {
    errors.push(
      "id: the plan gives the id; use update_workout to change a workout, or external_id for an id of your own",
    );
  }

  const { date, external_id, tags, ...spec } = await writtenSpec(input, context, errors, options);
  const problem = dateProblem(date, context);
  if (problem) errors.push(`date: ${problem}`);
  // Both forms take these two in the plan, under the rules of the steps form.
  const labels = readSteps({ external_id, tags, steps: [{}] });
  if (!labels.valid) errors.push(...labels.errors);
  const reading = readSpec(isAbsent(spec.blocks) && !problem ? { date, ...spec } : spec);
  if (!reading.valid) errors.push(...reading.errors);
  if (errors.length > 0 || !reading.valid || !labels.valid) throw invalid("workout", errors);
  if (utf8(JSON.stringify(spec)).length > LIMITS.specBytes) {
    throw new Failure("too_large", `The workout is over the limit of ${LIMITS.specBytes / KIB} KiB a spec.`);
  }

  const { workout, warnings } = reading;
  return {
    date: String(date).trim(),
    external_id: labels.workout.externalId ?? null,
    tags: Array.isArray(tags) ? tags.map((tag) => String(tag).trim()).filter(Boolean) : [],
    sport: workout.sport,
    totals: summarise(workout),
    digest: digestOf(spec, workout, warnings),
    spec: isAbsent(spec.blocks) ? inKeyOrder({ ...spec, sport: workout.sport }) : spec,
  };
}

/** An entry that is written back unedited is then stored as the very same text. */
function inKeyOrder(spec: JsonObject): JsonObject {
  return Object.fromEntries(WORKOUT_KEYS.filter((key) => !isAbsent(spec[key])).map((key) => [key, spec[key]]));
}

function digestOf(spec: JsonObject, workout: Workout, specWarnings: string[]): Digest {
  // Whoever follows `fit_url` sees no warning, so what the file will lose is said now.
  const fit = unlessRefused(() => writeFit(workout));
  const warnings = [...specWarnings, ...(fit instanceof Failure ? [`fit_url: ${fit.message}`] : fit.warnings)];
  if (warnings.length > KEPT_WARNINGS) {
    const more = `spec: ${warnings.length - KEPT_WARNINGS} more warnings; validate_spec and export_workout_fit list them`;
    warnings.splice(KEPT_WARNINGS, warnings.length, more);
  }
  const isNamed = typeof spec.name === "string" && spec.name.trim() !== "";
  const steps = isAbsent(spec.blocks) ? undefined : stepsOf(workout);
  return defined({ name: isNamed ? workout.name : undefined, outline: outlineOf(workout), steps, warnings });
}

function stepsOf(workout: Workout): unknown {
  const written = unlessRefused(() => writeSteps(workout));
  return written instanceof Failure ? undefined : written.body.steps;
}

function outlineOf(workout: Workout): string {
  const lines = stepLines(workout);
  let chars = 0;
  const shown = lines.filter((line) => {
    chars += line.length + 1;
    return chars <= OUTLINE_CHARS;
  });
  if (shown.length < lines.length) shown.push(`and ${lines.length - shown.length} more lines`);
  return shown.join("\n");
}

function unlessRefused<Result>(work: () => Result): Result | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
