// .erg and .mrc are one format: corners of a graph, in watts or in percent of FTP as the column line says.

import { quote } from "../../shared/json.ts";
import { parseDecimal, parseSeconds, round } from "../../shared/units.ts";
import { Losses } from "../../workout/findings.ts";
import type { PowerUnit } from "../../workout/model.ts";
import { convertPower } from "../../workout/power.ts";
import { nameFromFile } from "../filename.ts";
import type { Reading, ReadOptions } from "../format.ts";
import { RideBuilder, readFtp, refusal, slope } from "../ride-builder.ts";
import { readCourseText } from "./cues.ts";
import { type Line, type Sections, SUBJECT, wholeSections } from "./sections.ts";

interface Columns {
  secondsPerUnit: number;
  unit: PowerUnit;
}

interface Point {
  path: string;
  seconds: number;
  value: number;
  unit: PowerUnit;
}

const COLUMN_LINE =
  /^(minutes?|mins?|seconds|secs?|distance|km|miles)[\s,;=]+([a-z%_]+)(?:[\s,;]+[a-z%]+){0,3}[\s,;]*$/i;
const PERCENT_COLUMN = /^(?:%|%?ftp%?|percent(?:age|_?ftp)?)$/i;
const TARGET = /^([\d.,e+-]+)(%|w)?$/i;
/** What exporters put where they have no name to give. */
const PLACEHOLDER = /^(?:none|null|untitled)$/i;

/** The unit that the file's column line gives, if it has one. Refuses a file that is cut short. */
export function unitOfErg(text: string): PowerUnit | undefined {
  const line = findColumnLine(wholeSections(text, new Losses()));
  return line && readColumns(line).unit;
}

/** `assumed` is the unit of a file with no column line. */
export function readErg(text: string, assumed: PowerUnit, options: ReadOptions = {}): Reading {
  const losses = new Losses();
  const sections = wholeSections(text, losses);
  const { header, data, cues } = sections;
  const columnLine = findColumnLine(sections);
  const fields = readFields(header.filter((line) => line !== columnLine));
  const ftp = readFtp(fields.get("FTP") ?? "", losses);
  const columns = columnLine ? readColumns(columnLine) : assumeColumns(assumed, losses);
  const points = data.flatMap((line) => (line === columnLine ? [] : readPoint(line, columns, losses)));
  const ride = join(points, ftp, losses);
  readCourseText(cues, ride, losses);

  const name = nameInHeader(fields.get("FILENAME") ?? fields.get("NAME") ?? "");
  const workout = ride.toWorkout({
    name: name || nameFromFile(options.filename),
    description: fields.get("DESCRIPTION") ?? "",
    ftp,
  });
  return { workout, warnings: losses.list() };
}

/** It is a file's name or path in some files, and a title such as "30/30" in others. */
function nameInHeader(value: string): string {
  const name = /^(?:[a-z]:[\\/]|\/)/i.test(value) ? nameFromFile(value) : value.replace(/\.(?:erg|mrc)$/i, "");
  return PLACEHOLDER.test(name) ? "" : name;
}

/** The last in the header, since a description that runs on comes before it. */
function findColumnLine({ header, data }: Sections): Line | undefined {
  return [...header, ...data.slice(0, 1)].findLast(({ text }) => COLUMN_LINE.test(text));
}

function readColumns({ path, text }: Line): Columns {
  const [, time = "", target = ""] = COLUMN_LINE.exec(text) ?? [];
  if (/^(?:d|k|mil)/i.test(time) || /^(?:grade|slope)$/i.test(target)) {
    throw refusal(
      SUBJECT,
      path,
      `the columns ${quote(text)} describe a route, by distance or grade, and not a workout`,
    );
  }
  const secondsPerUnit = /^s/i.test(time) ? 1 : 60;
  if (/^(?:watts?|w)$/i.test(target)) return { secondsPerUnit, unit: "watts" };
  if (PERCENT_COLUMN.test(target)) return { secondsPerUnit, unit: "percent_ftp" };
  throw refusal(SUBJECT, path, `the columns are ${quote(text)}; only MINUTES WATTS and MINUTES PERCENT are read`);
}

function assumeColumns(unit: PowerUnit, losses: Losses): Columns {
  losses.add(
    "file",
    `it has no column line, so its targets were read as ${unit === "watts" ? "watts" : "percent of FTP"}`,
  );
  return { secondsPerUnit: 60, unit };
}

/** The header's `KEY = value` lines. A description may run on over further lines. */
function readFields(lines: Line[]): Map<string, string> {
  const fields = new Map<string, string>();
  let key = "";
  for (const { text } of lines) {
    const field = /^([a-z][a-z _]{0,30})\s*=/i.exec(text);
    const name = field?.[1]?.replace(/[ _]/g, "").toUpperCase() ?? "";
    // A line of the description, such as "FTP = 300 for some", must not replace a field.
    if (field && !(key === "DESCRIPTION" && fields.has(name))) {
      key = name;
      fields.set(key, text.slice(field[0].length).trim());
    } else if (key === "DESCRIPTION") {
      fields.set(key, `${fields.get(key)}\n${text}`);
    }
  }
  return fields;
}

/** A comma is a decimal comma unless the row has no other separator, and a semicolon likewise starts a comment. */
function cellsOf(row: string): string[] {
  const spaced = (row.split(/[;#]/, 1)[0] as string)
    .replace(/,(?=\s|$)/g, "")
    .trim()
    .split(/\s+/);
  if (spaced.length > 1) return spaced.filter((cell) => cell !== "");
  return row
    .split(row.includes(";") ? ";" : ",")
    .map((cell) => cell.trim())
    .filter((cell) => cell !== "");
}

function readPoint({ path, text }: Line, columns: Columns, losses: Losses): Point[] {
  const [time = "", target = "", ...rest] = cellsOf(text.replaceAll('"', ""));
  if (/^lap$/i.test(target)) {
    losses.add(path, "a LAP marker was left out");
    return [];
  }
  const [, number = "", sign = /^[%w]$/i.test(rest[0] ?? "") ? rest.shift() : undefined] = TARGET.exec(target) ?? [];
  const elapsed = parseDecimal(time);
  const seconds =
    elapsed === null ? (time.includes(":") ? parseSeconds(time) : null) : elapsed * columns.secondsPerUnit;
  const value = parseDecimal(number);
  // With only commas between them, "4,5,100" could be read in two ways.
  const isAmbiguous = rest.length > 0 && !/[\s;]/.test(text);
  if (seconds === null || seconds < 0 || value === null || value < 0 || isAmbiguous) {
    throw refusal(SUBJECT, path, `${quote(text)} is not a time and a target, such as "4.50 200"`);
  }
  if (/^[1-9],\d{3}$/.test(number)) {
    throw refusal(SUBJECT, path, `the target ${quote(number)} is ambiguous; write it with no comma`);
  }
  if (rest.length > 0) losses.add(path, "columns after the target were left out");
  if (time.includes(",") || number.includes(",")) losses.add(path, "a comma in a number was read as a decimal point");
  const unit = sign === undefined ? columns.unit : sign === "%" ? "percent_ftp" : "watts";
  return [{ path, seconds: round(seconds, 3), value: round(value, 3), unit }];
}

/** Two rows at one time make a jump, and two at different times a step. */
function join(points: Point[], ftp: number | null, losses: Losses): RideBuilder {
  const ride = new RideBuilder(SUBJECT, losses);
  let [previous] = points;
  if (!previous) return ride;
  if (previous.seconds >= 0.5)
    losses.add(previous.path, "the first time is not 0, so its target is held from the start");
  for (const point of points) {
    if (Math.round(point.seconds) < ride.elapsed) {
      throw refusal(SUBJECT, point.path, "time goes backwards here; each row gives the time since the start");
    }
    if (Math.round(point.seconds) > ride.elapsed) {
      const from = convertPower(previous.value, previous.unit, point.unit, ftp);
      if (from === null)
        throw refusal(SUBJECT, point.path, "a step from watts to percent, or back, needs an FTP in the header");
      ride.rideUntil(point.seconds, { path: previous.path, power: slope(point.unit, round(from, 3), point.value) });
    }
    previous = point;
  }
  return ride;
}
