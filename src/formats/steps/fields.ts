// Readers of single values. Each reports what is wrong with its field, and then returns undefined.
import { isAbsent, isNumber, isOneOf, type JsonObject, quote } from "../../shared/json.ts";
import { didYouMean } from "../../shared/suggest.ts";
import type { Findings } from "../../workout/findings.ts";
import type { Bounds } from "./vocabulary.ts";

export interface Field {
  value: unknown;
  path: string;
  errors: Findings;
}

export function refuse({ path, errors }: Field, reason: string): undefined {
  errors.add(path, reason);
  return undefined;
}

export function expected(field: Field, wanted: string): undefined {
  return refuse(field, `expected ${wanted}, got ${quote(field.value)}`);
}

export function member(parent: Field, key: string, value: unknown): Field {
  return { value, path: `${parent.path}.${key}`, errors: parent.errors };
}

export function element(parent: Field, index: number, value: unknown): Field {
  return { value, path: `${parent.path}[${index}]`, errors: parent.errors };
}

/** Those of `keys` that hold a value, in the order they were written. */
export function presentKeys(object: JsonObject, keys: readonly string[]): string[] {
  return Object.keys(object).filter((key) => keys.includes(key) && !isAbsent(object[key]));
}

/** A number, or a plain decimal in a string. */
export function numeric(value: unknown): number | undefined {
  if (typeof value === "string" && /^\d+(?:\.\d+)?$/.test(value.trim())) return numeric(Number(value));
  return isNumber(value) ? value : undefined;
}

export function isWithin(value: number | undefined, { min, max, whole }: Bounds): value is number {
  return value !== undefined && value >= min && value <= max && (!whole || Number.isInteger(value));
}

export function readNumber(field: Field, bounds: Bounds): number | undefined {
  const value = numeric(field.value);
  if (isWithin(value, bounds)) return value;
  return expected(field, `a ${bounds.whole ? "whole " : ""}number from ${bounds.min} to ${bounds.max}`);
}

/** Trimmed; blank text counts as absent. */
export function readText(field: Field, mostChars: number): string | undefined {
  if (typeof field.value !== "string") return expected(field, "text");
  const text = field.value.trim();
  const length = text.length > mostChars ? [...text].length : text.length;
  if (length > mostChars) return refuse(field, `has ${length} characters and the limit is ${mostChars}`);
  return text || undefined;
}

export function readChoice<T extends string>(field: Field, options: readonly T[]): T | undefined {
  const word = typeof field.value === "string" ? field.value.trim().toLowerCase() : "";
  if (isOneOf(options, word)) return word;
  return refuse(field, `expected one of ${options.join(", ")}, got ${quote(field.value)}${didYouMean(word, options)}`);
}

// Keys of other workout formats, which no spelling check would match.
const USUAL_MEANING = new Map([
  ["description", "notes"],
  ["message", "name"],
  ["duration", "goal_s"],
  ["distance", "goal_meters"],
  ["count", "repeat"],
  ["role", "intensity"],
  ["power", "target_watts"],
  ["power_w", "target_watts"],
  ["power_pct", "target_watts"],
  ["target_power", "target_watts"],
  ["target_hr", "target_heart_rate"],
]);

// The list of a step's keys is long, and a reply holding it a hundred times helps no one.
const FINDINGS_WITH_KEY_LIST = 5;

export function refuseKey(owner: Field, key: string, legal: readonly string[]): void {
  const meant = USUAL_MEANING.get(key);
  const hint = meant !== undefined && legal.includes(meant) ? `; did you mean "${meant}"?` : didYouMean(key, legal);
  const list = owner.errors.size < FINDINGS_WITH_KEY_LIST ? ` (legal keys: ${legal.join(", ")})` : "";
  refuse(owner, `unknown key ${quote(key)}${hint}${list}`);
}
