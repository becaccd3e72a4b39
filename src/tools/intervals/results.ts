// Keeps results within the limit on their length, whatever Intervals.icu sends.
import { cutAt } from "../../formats/ride-builder.ts";
import { withoutNulls } from "../../intervals/records.ts";
import type { JsonObject } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";

/** Leaves room for the rest of a result. */
const ROWS_CHARS = LIMITS.resultChars - 10_000;
const RECORD_CHARS = 24_000;
const WARNINGS_CHARS = 6000;

const sizeOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

/** The rows for as many of the leading `sources` as fit. */
export function fitting<Source, Row>(sources: Source[], rowOf: (source: Source) => Row, chars = ROWS_CHARS): Row[] {
  const rows: Row[] = [];
  let left = chars;
  for (const source of sources) {
    const row = rowOf(source);
    left -= sizeOf(row) + 1;
    if (left < 0) break;
    rows.push(row);
  }
  return rows;
}

/** The latest of `days` that fit, oldest first, and how to get the rest. */
export function latestFitting<Row>(days: JsonObject[], rowOf: (day: JsonObject) => Row): [Row[], JsonObject] {
  const rows = fitting(days.toReversed(), rowOf).reverse();
  const next = days.at(-1 - rows.length);
  return [rows, next ? cutShort(days.length - rows.length, `newest: ${next.id}`) : {}];
}

export function cutShort(left: number, nextArgument: string): JsonObject {
  return { truncated: true, note: `${left} more are left out; call again with ${nextArgument}.` };
}

export function clip(value: unknown, chars: number): unknown {
  return typeof value === "string" && value.length > chars ? `${cutAt(value, chars)}…` : value;
}

/** `record`, less its largest fields if it is too long; `omitted` then names them. */
export function bounded(record: JsonObject, chars = RECORD_CHARS): JsonObject {
  let excess = sizeOf(record) - chars;
  if (excess <= 0) return record;
  const kept = { ...record };
  const omitted: string[] = [];
  const sizes = Object.entries(record).map(([field, value]) => ({ field, size: sizeOf(value) }));
  for (const { field, size } of sizes.sort((a, b) => b.size - a.size)) {
    if (excess <= 0) break;
    delete kept[field];
    omitted.push(field);
    excess -= size;
  }
  return { ...kept, omitted };
}

/** An activity as Intervals.icu returned it, without its nulls or the bytes of its thumbnail. */
export function shown({ skyline_chart_bytes: _thumbnail, ...record }: JsonObject): JsonObject {
  return bounded(withoutNulls(record));
}

export function fewWarnings(warnings: string[], chars = WARNINGS_CHARS): string[] {
  const listed = fitting(warnings, (warning) => warning, chars);
  return listed.length < warnings.length
    ? [...listed, `${warnings.length - listed.length} more are not listed`]
    : listed;
}

/** Enough to recognise an event by. */
export function eventLine({ id, category, start_date_local, name, type }: JsonObject): JsonObject {
  return withoutNulls({ id, category, start_date_local, name: clip(name, 80), type });
}

export const PREVIEW = {
  preview: true,
  note: "Nothing was changed. Show this to the athlete and, if they agree, call again with confirm: true.",
};
