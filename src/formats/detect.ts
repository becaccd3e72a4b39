// Tells a file's format from its content, or says what the file is instead.

import { badInput } from "../shared/failure.ts";
import { isObject } from "../shared/json.ts";
import { decodeText, isBinary, tidyText } from "./decode.ts";
import { unitOfErg } from "./erg/read.ts";
import { looksLikeErg } from "./erg/sections.ts";
import { isFit } from "./fit/decode.ts";
import { isGarmin } from "./garmin/read.ts";
import { parseLenientJson } from "./json.ts";
import type { Source } from "./readers.ts";
import type { FormatName } from "./table.ts";
import { looksLikeText } from "./text/read.ts";
import { looksLikeZwo } from "./zwo/read.ts";

interface Detected {
  format: FormatName;
  source: Source;
  warnings: string[];
}

const READABLE = "a .zwo, .erg, .mrc or FIT workout, Garmin Connect JSON, workout text or a spec";
const EMPTY: Source = { bytes: new Uint8Array(), text: "", json: undefined };

/** What people send by mistake, by how it starts. */
const SIGNATURES: [start: string, what: string][] = [
  ["PK\x03\x04", "a zip archive or an office document; unpack it and send one workout file"],
  ["\x1f\x8b", "gzip-compressed; unpack it first"],
  ["%PDF-", "a PDF, which cannot be read; send the workout as text or as a file"],
  ["\x89PNG", "a picture, which cannot be read; send the workout as text or as a file"],
  ["\xff\xd8\xff", "a picture, which cannot be read; send the workout as text or as a file"],
  ["{\\rtf", "rich text; save it again as plain text"],
  ["version https://git-lfs", "a Git LFS pointer, not the workout; download the file that it stands for"],
];

/** `hint` only settles what the content leaves open. */
export function detectFormat(input: Uint8Array | string, hint?: FormatName): Detected {
  if (typeof input !== "string" && isFit(input))
    return { format: "fit", source: { ...EMPTY, bytes: input }, warnings: [] };
  const head = typeof input === "string" ? input : String.fromCharCode(...input.subarray(0, 32));
  const mistake = SIGNATURES.find(([start]) => head.startsWith(start));
  if (mistake) throw badInput(`This file is ${mistake[1]}.`);
  if (head.startsWith(".FIT", 8))
    throw badInput("A FIT file is binary and does not survive as text: send it as base64.");

  const { text: decoded, warnings } =
    typeof input === "string" ? { text: tidyText(input), warnings: [] } : decodeText(input);
  const text = unfenced(decoded);
  const start = text.trimStart();
  if (start === "") throw badInput("The file is empty.");
  if (isBinary(start)) {
    const what =
      hint === "fit" ? "has no FIT header, so it is damaged or cut short" : "is binary data, and not a FIT file";
    throw badInput(`This file ${what}. Send ${READABLE}.`);
  }
  if (startsAsJson(start)) {
    const json = parseLenientJson(text);
    return { format: jsonFormat(json, hint), source: { ...EMPTY, json }, warnings };
  }
  return { format: textFormat(start, hint), source: { ...EMPTY, text }, warnings };
}

/** A file copied from a chat comes in a Markdown code fence. Its lines keep their numbers. */
function unfenced(text: string): string {
  const opening = /^\s*```\w{0,20}[ \t]*(?=\n)/.exec(text)?.[0];
  if (opening === undefined) return text;
  const rest = text.slice(opening.length).trimEnd();
  return rest.endsWith("\n```") ? opening.replace(/[^\n]/g, "") + rest.slice(0, -3) : text;
}

function startsAsJson(text: string): boolean {
  let rest = text;
  while (rest.startsWith("//") || rest.startsWith("/*")) {
    const closer = rest[1] === "/" ? "\n" : "*/";
    const end = rest.indexOf(closer, 2);
    if (end < 0) return false;
    rest = rest.slice(end + closer.length).trimStart();
  }
  return /^(?:\{|\[\s*[[{\]])/.test(rest);
}

function jsonFormat(json: unknown, hint?: FormatName): FormatName {
  if (isGarmin(json)) return "garmin";
  if (isObject(json) && ("blocks" in json || "steps" in json)) return "spec";
  // The reader that the caller had in mind can say best what is missing.
  if (hint === "garmin" || hint === "spec") return hint;
  throw badInput("This JSON is not one workout: a spec has blocks or steps, and Garmin's has workoutSegments.");
}

function textFormat(text: string, hint?: FormatName): FormatName {
  if (text.startsWith("<")) return xmlFormat(text);
  if (looksLikeErg(text)) return ergFormat(text, hint);
  // A reply from a chat may list the steps in words before it gives the file.
  if (/<workout_file[\s>]/i.test(text) && (/<\/workout>/i.test(text) || !looksLikeText(text))) return "zwo";
  if (looksLikeText(text) || hint === "text") return "text";
  if (looksLikeZwo(text)) return "zwo";
  // The text reader can say best what is wrong with a list that is nearly steps.
  if (/^[ \t]{0,40}[-–—•*]/m.test(text)) return "text";
  if (text.length < 1000 && /^[^\n]*\.(?:zwo|erg|mrc|fit|json|txt)$/i.test(text.trimEnd())) {
    throw badInput("This is only the path of a file, as in a symbolic link saved as text; send the file's content.");
  }
  throw badInput(
    `No workout steps were found in this text. Send ${READABLE}; in workout text, a step is a line such as "- 10m 75%".`,
  );
}

function xmlFormat(text: string): FormatName {
  const opening = text.slice(0, 2000);
  if (/<(?:gpx|TrainingCenterDatabase)[\s>]/i.test(opening)) {
    const isWorkout = text.includes("<Workouts>") && !text.includes("<Trackpoint>");
    const what = isWorkout ? "a TCX workout, a format that is not read" : "a ride recording or a route, not a workout";
    throw badInput(`This file is ${what}. Send ${READABLE}.`);
  }
  if (/<(?:!doctype html|html[\s>])/i.test(opening) && !/<workout_file[\s>]/i.test(opening)) {
    throw badInput("This is a web page, not a workout; download the file itself rather than the page that shows it.");
  }
  if (looksLikeZwo(text) || /<!ENTITY/i.test(text)) return "zwo";
  // Workout text may open with a description such as "<b>Key session</b>".
  if (looksLikeText(text.slice(1))) return "text";
  throw badInput("This XML has no <workout_file>, so it is not a .zwo workout, or it is cut short.");
}

function ergFormat(text: string, hint?: FormatName): FormatName {
  const unit = unitOfErg(text);
  if (unit) return unit === "watts" ? "erg" : "mrc";
  if (hint === "erg" || hint === "mrc") return hint;
  throw badInput(
    "This .erg or .mrc file does not give its unit: add MINUTES WATTS or MINUTES PERCENT to its header, or pass its filename.",
  );
}
