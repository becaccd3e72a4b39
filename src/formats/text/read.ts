import { invalid } from "../../shared/failure.ts";
import { LIMITS } from "../../shared/limits.ts";
import { cutAt } from "../../shared/text.ts";
import { type Item, type Sport, targetOn, type Workout } from "../../workout/model.ts";
import { sizeProblems, writtenSteps } from "../../workout/walk.ts";
import { nameFromFile } from "../filename.ts";
import type { Reading, ReadOptions } from "../format.ts";
import { Outline } from "./outline.ts";
import { sportOfItems } from "./syntax.ts";

interface TextOptions extends ReadOptions {
  /** The text does not state its sport. Without this, its targets decide. */
  sport?: Sport;
}

const LINE_BREAK = /\r{0,2}\n|[\r\u2028\u2029]/;
const SPACE = String.raw`[^\S\r\n\u2028\u2029]`;
/** A cue may itself start with a dash, as in `- - Easy 5m`; a rule of dashes is no step. */
const STEP_START = new RegExp(String.raw`^${SPACE}*-(?:${SPACE}(?:${SPACE}|-){0,500})?[^\s-]`, "m");

/** Whether some line starts as a step does. Ask this last, since other formats may hold such a line too. */
export function looksLikeText(text: string): boolean {
  return !/^\s*[<{]/.test(text) && STEP_START.test(text);
}

/** Reads Intervals.icu workout text. Warns or refuses, by line, wherever Intervals.icu would misread it. */
export function readText(text: string, options: TextOptions = {}): Reading {
  const lines = text.split(LINE_BREAK);
  let outline = new Outline(lines, options.sport);
  const sport = options.sport ?? sportOfItems(outline.items);
  // What a bare zone or `100m` may mean depends on the sport, which is only now known.
  if (!options.sport && sport !== "cycling" && outline.dependsOnSport) outline = new Outline(lines, sport);
  const { items, errors, warnings } = outline;

  if (errors.size > 0) throw invalid("workout text", errors.list());
  const [first] = items;
  if (!first) {
    const none =
      'line 1: the text has no step; a step is a line with a dash, a length and a target, such as "- 10m 75%"';
    throw invalid("workout text", [...warnings.list(), none]);
  }
  const problems = sizeProblems(items);
  if (problems.length > 0) {
    const { path } = items.find((item) => sizeProblems([item]).length > 0) ?? items.at(-1) ?? first;
    const slips = warnings.list().filter((warning) => warning.includes("for metres"));
    throw invalid("workout text", [...slips, ...problems.map((problem) => `${path}: ${problem}`)]);
  }

  if (!options.sport && sport === "cycling" && fitsAnySport(items)) {
    warnings.add(first.path, "the text does not state its sport and has no pace or power, so it is taken as cycling");
  }
  const workout: Workout = {
    name: cutAt(nameFromFile(options.filename), LIMITS.nameChars) || "Workout",
    sport,
    items,
    ftp: null,
  };
  const description = outline.prose.join("\n").trim();
  if (description.length > LIMITS.descriptionChars) {
    warnings.add("line 1", `the prose is cut to ${LIMITS.descriptionChars} characters`);
  }
  if (description) workout.description = cutAt(description, LIMITS.descriptionChars);
  return { workout, warnings: warnings.list() };
}

function fitsAnySport(items: Item[]): boolean {
  const steps = writtenSteps(items);
  if (steps.some((step) => targetOn(step, "power"))) return false;
  return steps.some((step) => step.end.kind === "distance" || targetOn(step, "heart_rate"));
}
