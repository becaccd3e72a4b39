import { isAbsent, isNumber, isOneOf, type JsonObject, quote } from "../../shared/json.ts";
import { didYouMean } from "../../shared/suggest.ts";
import type { Findings, Losses } from "../../workout/findings.ts";

export interface Report {
  errors: Findings;
  warnings: Findings | Losses;
}

/**
 * The keys of one object in a spec. Each getter returns undefined for a key that is absent, null or wrong, and
 * reports the last of these, so that reading can go on and find every error in one pass.
 */
export class Fields {
  readonly values: JsonObject;
  readonly path: string;
  private readonly report: Report;

  constructor(values: JsonObject, path: string, report: Report) {
    this.values = values;
    this.path = path;
    this.report = report;
  }

  fail(reason: string): undefined {
    this.report.errors.add(this.path, reason);
    return undefined;
  }

  warn(reason: string): void {
    this.report.warnings.add(this.path, reason);
  }

  has(key: string): boolean {
    return !isAbsent(this.values[key]);
  }

  /** Trimmed. Blank text counts as absent. */
  text(key: string, maxLength: number): string | undefined {
    const value = this.values[key];
    if (isAbsent(value)) return undefined;
    if (typeof value !== "string") return this.fail(`${key} must be text in quotes, not ${quote(value)}`);
    const text = value.trim();
    if (text.length > maxLength && [...text].length > maxLength) {
      return this.fail(`${key} is over the limit of ${maxLength} characters; shorten it`);
    }
    return text === "" ? undefined : text;
  }

  choice<T extends string>(key: string, options: readonly T[]): T | undefined {
    const value = this.values[key];
    const word = typeof value === "string" ? value.trim() : value;
    if (isAbsent(word) || word === "") return undefined;
    if (isOneOf(options, word)) return word;
    const hint = typeof word === "string" ? didYouMean(word, options) : "";
    return this.fail(`${key} must be one of ${options.join(", ")}, not ${quote(value)}${hint}`);
  }

  /** `expected` completes the sentence "<key> must be …". */
  number(key: string, expected: string, isAllowed: (value: number) => boolean): number | undefined {
    const value = this.values[key];
    if (isAbsent(value)) return undefined;
    return isNumber(value) && isAllowed(value) ? value : this.fail(`${key} must be ${expected}, not ${quote(value)}`);
  }

  flag(key: string): boolean {
    const value = this.values[key] ?? false;
    if (typeof value !== "boolean") this.fail(`${key} must be true or false, not ${quote(value)}`);
    return value === true;
  }

  /** One number or `[low, high]`, as a pair. */
  pair(key: string): [number, number] | undefined {
    const value = this.values[key];
    if (isAbsent(value)) return undefined;
    if (isNumber(value)) return [value, value];
    const [low, high]: unknown[] = Array.isArray(value) && value.length === 2 ? value : [];
    if (!isNumber(low) || !isNumber(high)) {
      return this.fail(`${key} must be a number or a pair [low, high], not ${quote(value)}`);
    }
    return low <= high ? [low, high] : this.fail(`${key} has its low end above its high end; write [${high}, ${low}]`);
  }

  /** `explain` gives the reason for a key that is known, but does not belong here. */
  warnOfStrayKeys(known: ReadonlySet<string>, explain: (key: string) => string | undefined): void {
    for (const key in this.values) {
      if (known.has(key)) continue;
      this.warn(explain(key) ?? `unknown key ${quote(key)} is ignored${didYouMean(key, known)}`);
    }
  }
}
