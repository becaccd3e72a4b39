import { isDate } from "../../shared/dates.ts";
import { defined, isAbsent, isObject, type JsonObject } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";
import { Findings, Losses } from "../../workout/findings.ts";
import { type Item, type Repeat, SPORTS, type Sport, SUB_SPORTS, type Workout } from "../../workout/model.ts";
import { sizeProblems } from "../../workout/walk.ts";
import type { SpecOptions, SpecReading } from "../format.ts";
import { noteDoubts } from "./doubts.ts";
import {
  element,
  expected,
  type Field,
  member,
  presentKeys,
  readChoice,
  readNumber,
  readText,
  refuse,
  refuseKey,
} from "./fields.ts";
import { readEffort } from "./read-effort.ts";
import { BOUNDS, CHARS, MOST_TAGS, REPEAT_KEYS, WORKOUT_KEYS } from "./vocabulary.ts";

/** Reads a spec in the `steps` form, reporting every fault in the order it was written. */
export function readSteps(spec: JsonObject, options: SpecOptions = {}): SpecReading {
  const errors = new Findings();
  const warnings = new Losses();
  const read: Partial<Workout> = {};
  for (const key of Object.keys(spec)) {
    const field = { value: spec[key], path: key, errors };
    if (!WORKOUT_KEYS.includes(key)) refuseKey({ ...field, path: "spec" }, key, WORKOUT_KEYS);
    else if (!isAbsent(field.value)) Object.assign(read, readWorkoutKey(key, field, warnings));
  }
  if (isAbsent(spec.steps)) errors.add("steps", "is required: a list of one or more steps");
  if (errors.size > 0) return { valid: false, errors: errors.list(), warnings: warnings.list() };

  const { sport = "running", name = defaultName(sport, read.date), items = [] } = read;
  const workout = defined({ ...read, name, sport, items, ftp: options.ftp ?? read.ftp ?? null });
  noteDoubts(workout, warnings);
  return { valid: true, workout, warnings: warnings.list() };
}

export function defaultName(sport: Sport, date = "workout"): string {
  return `${sport.charAt(0).toUpperCase()}${sport.slice(1)} ${date}`;
}

function readWorkoutKey(key: string, field: Field, warnings: Losses): Partial<Workout> {
  if (key === "steps") return { items: readAllItems(field, warnings) };
  if (key === "date") return { date: readDate(field) };
  if (key === "sport") return { sport: readChoice(field, SPORTS) };
  if (key === "sub_sport") return { subSport: readChoice(field, SUB_SPORTS) };
  if (key === "name") return { name: readText(field, CHARS.name) };
  if (key === "notes") return { description: readText(field, CHARS.notes) };
  if (key === "external_id") return { externalId: readText(field, CHARS.externalId) };
  if (key === "pool_length_m") return { poolLengthM: readNumber(field, BOUNDS.poolLength) };
  if (key === "ftp") return { ftp: readNumber(field, BOUNDS.ftp) };
  if (key === "w_prime_j") return { wPrimeJ: readNumber(field, BOUNDS.wPrime) };
  checkTags(field);
  return {};
}

function readDate(field: Field): string | undefined {
  const date = typeof field.value === "string" ? field.value.trim() : "";
  return isDate(date) ? date : expected(field, "a date on the calendar, as YYYY-MM-DD");
}

/** Tags stay in the spec, where the plan shows them. They are no part of the workout. */
function checkTags(field: Field): void {
  const { value } = field;
  if (!Array.isArray(value) || value.length > MOST_TAGS) expected(field, `a list of at most ${MOST_TAGS} tags`);
  else for (const [index, tag] of value.entries()) readText(element(field, index, tag), CHARS.tag);
}

function readAllItems(field: Field, warnings: Losses): Item[] {
  const entries = countWritten(field.value, 0);
  if (entries > LIMITS.steps) {
    refuse(field, `has ${entries} steps and repeats, and the limit is ${LIMITS.steps}; a repeat counts once`);
    return [];
  }
  const items = readItems(field, 0, warnings);
  for (const problem of sizeProblems(items)) refuse(field, problem);
  return items;
}

function countWritten(list: unknown, depth: number): number {
  if (!Array.isArray(list) || depth > LIMITS.repeatDepth) return 0;
  return list.reduce((sum: number, entry) => sum + 1 + (isObject(entry) ? countWritten(entry.steps, depth + 1) : 0), 0);
}

/** `depth` is the number of repeats around the list. */
function readItems(list: Field, depth: number, warnings: Losses): Item[] {
  if (!Array.isArray(list.value) || list.value.length === 0) return expected(list, "a list of one or more steps") ?? [];
  const items: Item[] = [];
  for (const [index, entry] of list.value.entries()) {
    const field = element(list, index, entry);
    if (!isObject(entry)) expected(field, 'a step such as {"goal_s": 600}, or {"repeat": 4, "steps": [...]}');
    else if (!isRepeat(entry)) items.push(readEffort(field, withoutRepeatKeys(entry), depth > 0));
    else if (depth < LIMITS.repeatDepth) items.push(readRepeat(field, entry, depth, warnings));
    else refuse(field, `repeats nest at most ${LIMITS.repeatDepth} deep; write this one out`);
  }
  return items;
}

const saysRepeat = (type: unknown): boolean => typeof type === "string" && type.trim().toLowerCase() === "repeat";

function isRepeat(entry: JsonObject): boolean {
  return !isAbsent(entry.repeat ?? entry.times ?? entry.steps) || saysRepeat(entry.type);
}

/** Some clients send every key of the schema, with null for those they do not use. */
function withoutRepeatKeys(effort: JsonObject): JsonObject {
  if (!("repeat" in effort || "times" in effort || "steps" in effort)) return effort;
  const { repeat: _repeat, times: _times, steps: _steps, ...rest } = effort;
  return rest;
}

function readRepeat(owner: Field, entry: JsonObject, depth: number, warnings: Losses): Repeat {
  const repeat: Repeat = { kind: "repeat", path: owner.path, count: 1, items: [] };
  const countKeys = presentKeys(entry, ["repeat", "times"]);
  if (countKeys.length === 0) expected(member(owner, "repeat", undefined), "the number of repetitions");
  if (countKeys.length > 1 && entry.repeat !== entry.times) refuse(owner, "repeat and times disagree; keep one");
  for (const key of Object.keys(entry)) {
    const field = member(owner, key, entry[key]);
    if (!REPEAT_KEYS.includes(key)) refuseKey(owner, key, REPEAT_KEYS);
    else if (isAbsent(field.value)) continue;
    else if (countKeys.includes(key)) repeat.count = readNumber(field, BOUNDS.repeat) ?? 1;
    else if (key === "steps") repeat.items = readItems(field, depth + 1, warnings);
    else if (key !== "type") warnings.add(owner.path, `a repeat's ${key} reaches no file; put it on a step inside`);
    else if (!saysRepeat(field.value)) expected(field, '"repeat"');
  }
  if (isAbsent(entry.steps)) expected(member(owner, "steps", entry.steps), "a list of one or more steps");
  return repeat;
}
