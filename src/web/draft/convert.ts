// Rewriting a draft in the other mode, and what that would lose.

import { stripComments } from "jsonc-parser";
import { sportOfItems } from "../../formats/text/syntax.ts";
import { writeText } from "../../formats/text/write.ts";
import { Failure } from "../../shared/failure.ts";
import { Losses } from "../../workout/findings.ts";
import type { Workout } from "../../workout/model.ts";
import { writtenSteps } from "../../workout/walk.ts";
import type { Draft } from "./draft.ts";
import { detailsOf } from "./edit.ts";
import { layOut } from "./json-source.ts";
import { readDraft, type Valid } from "./reading.ts";

export interface Conversion {
  changes: Partial<Draft>;
  losses: string[];
}

/** Top-level keys that text mode holds, or whose loss the text writer reports itself. */
const HELD_KEYS = new Set("name ftp sport description notes blocks steps allow_extreme_power pool_length_m".split(" "));

export function toJson({ spec }: Valid): Conversion {
  return { changes: { ...detailsOf(spec), mode: "json", source: `${layOut(spec)}\n` }, losses: [] };
}

export function toText({ workout, spec }: Valid, from: Draft): Conversion {
  const { body, warnings } = writeText(workout);
  const changes: Partial<Draft> = {
    mode: "text",
    source: body,
    name: workout.name,
    ftp: `${workout.ftp ?? ""}`,
    sport: sportOfItems(workout.items) === workout.sport ? "" : workout.sport,
  };
  const losses = [...warnings.filter((warning) => !warning.startsWith("sport: ")), ...lossesToOtherFormats(workout)];
  for (const [key, value] of Object.entries(spec)) {
    if (!HELD_KEYS.has(key) && key !== "comment" && value !== null) losses.push(`${key}: text has no place for it`);
  }
  if (hasComments(from.source)) losses.push("comments: text has no place for them");
  for (const { isError, text } of readDraft({ ...from, ...changes }).problems) if (isError) losses.push(text);
  return { changes, losses };
}

/** What a text file does not miss, but the other formats would once they are written from that text. */
function lossesToOtherFormats({ items }: Workout): string[] {
  const losses = new Losses();
  for (const { path, target, notes } of writtenSteps(items)) {
    if (target?.kind === "ramp" && target.pieces > 1)
      losses.add(path, "text has no ramp_steps, so on Garmin and in FIT this ramp becomes one flat range");
    if (notes !== undefined) losses.add(path, "the note becomes part of the step's name");
  }
  return losses.list();
}

/** Text is quicker to edit, so a spec opens in it, but only if that text gives back the very same spec. */
export function asTextIfExact(json: Draft): Draft {
  const { valid } = readDraft(json);
  if (!valid) return json;
  try {
    const text = { ...json, ...toText(valid, json).changes };
    return JSON.stringify(readDraft(text).valid?.spec) === JSON.stringify(valid.spec) ? text : json;
  } catch (error) {
    if (error instanceof Failure) return json;
    throw error;
  }
}

function hasComments(json: string): boolean {
  return stripComments(json, " ") !== json || /"comment"\s*:/.test(json);
}
