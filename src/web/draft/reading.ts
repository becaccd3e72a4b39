// What a draft means, by the same readers that the server uses, with each problem placed on its line.

import { parseLenientJson } from "../../formats/json.ts";
import { readSpec, writeSpec } from "../../formats/spec.ts";
import { readText } from "../../formats/text/read.ts";
import { Failure } from "../../shared/failure.ts";
import { isObject, type JsonObject } from "../../shared/json.ts";
import { LIMITS, MIB } from "../../shared/limits.ts";
import type { Item, Workout } from "../../workout/model.ts";
import { powerLine } from "../../workout/power.ts";
import { writtenSteps } from "../../workout/walk.ts";
import { messageOf } from "../app/toasts.ts";
import { forTextWriter } from "../ui/advice.ts";
import { BAD_FTP, type Draft, parseFtp } from "./draft.ts";
import { lineFinder, pathParts, unfenced } from "./json-source.ts";

export interface Problem {
  /** Null for a problem that is in no line, such as the FTP beside the text. */
  line: number | null;
  text: string;
  isError: boolean;
}

export interface Valid {
  workout: Workout;
  /** What is saved and shared. */
  spec: JsonObject;
}

export interface DraftReading {
  /** Null while there is an error, or nothing written. */
  valid: Valid | null;
  problems: Problem[];
}

type Place = (finding: string) => Omit<Problem, "isError">;

export function readDraft(draft: Draft): DraftReading {
  if (draft.source.trim() === "") return { valid: null, problems: [] };
  if (draft.source.length > LIMITS.requestBytes) {
    return refused([`This is over the limit of ${LIMITS.requestBytes / MIB} MiB for a workout.`]);
  }
  try {
    return draft.mode === "json" ? readJsonDraft(draft.source) : readTextDraft(draft);
  } catch (error) {
    // Even a fault of ours is shown as a problem: the draft is stored, so a throw here would break every reload.
    return refused(error instanceof Failure && error.errors.length > 0 ? error.errors : [messageOf(error)]);
  }
}

/** The line of a step, from the path that its reader gave it. */
export function lineOfPath({ mode, source }: Draft, path: string): number | null {
  return mode === "json" ? lineFinder(source)(pathParts(path)) : byLineNumber(`${path}: `).line;
}

function refused(errors: string[]): DraftReading {
  return { valid: null, problems: placed(errors, [], byLineNumber) };
}

function placed(errors: string[], warnings: string[], place: Place): Problem[] {
  return [...errors, ...warnings].map((finding, index) => ({ ...place(finding), isError: index < errors.length }));
}

const byLineNumber: Place = (finding) => {
  const match = /^line (\d+)(?:, column \d+)?: /.exec(finding);
  return { line: match ? Number(match[1]) : null, text: finding.slice(match?.[0].length) };
};

function split(finding: string): { path: string; reason: string } {
  const colon = finding.indexOf(": ");
  return { path: finding.slice(0, colon), reason: finding.slice(colon + 2) };
}

function readJsonDraft(source: string): DraftReading {
  const spec = parseLenientJson(unfenced(source));
  const reading = readSpec(spec);
  let lineOf: ReturnType<typeof lineFinder> | undefined;
  const place: Place = (finding) => {
    const { path, reason } = split(finding);
    // A reason that is about one key opens with that key's name, or quotes it.
    const key = /^(?:unknown key )?"?(\w+)/.exec(reason)?.[1] ?? "";
    lineOf ??= lineFinder(source);
    return path === "spec"
      ? { line: lineOf([key]), text: reason }
      : { line: lineOf([...pathParts(path), key]), text: finding };
  };
  return {
    valid: reading.valid && isObject(spec) ? { workout: reading.workout, spec } : null,
    problems: placed(reading.valid ? [] : reading.errors, reading.warnings, place),
  };
}

const STEP_PATH = /\b(?:blocks|steps)\[\d+\](?:\.\w+|\[\d+\])*/g;

function readTextDraft({ source, name, ftp: typedFtp, sport }: Draft): DraftReading {
  const ftp = parseFtp(typedFtp);
  if (Number.isNaN(ftp)) return refused([BAD_FTP]);
  const text = readText(source, { sport: sport || undefined });
  const hasUseForFtp = text.workout.sport === "cycling" || writtenSteps(text.workout.items).some(powerLine);
  const workout = { ...text.workout, name: name.trim() || text.workout.name, ftp: hasUseForFtp ? ftp : null };
  // Reading the spec back holds text to the rules that the server will apply when it is saved.
  const { body: spec, warnings: losses } = writeSpec(workout);
  const proof = readSpec(spec);
  const place: Place = (finding) => {
    const { line, text } = byLineNumber(
      finding.replace(STEP_PATH, (path) => itemAt(workout.items, path)?.path ?? path),
    );
    return { line, text: forTextWriter(text) };
  };
  const warnings = [...text.warnings, ...losses, ...proof.warnings];
  return {
    valid: proof.valid ? { workout, spec } : null,
    problems: placed(proof.valid ? [] : proof.errors, warnings, place),
  };
}

function itemAt(items: Item[], path: string): Item | undefined {
  let item: Item | undefined;
  for (const part of pathParts(path)) {
    if (typeof part === "number") item = (item ? (item.kind === "repeat" ? item.items : []) : items)[part] ?? item;
  }
  return item;
}
