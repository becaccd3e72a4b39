// [COURSE TEXT]: a time, a message and how long to show it.
import type { Losses } from "../../workout/findings.ts";
import { parseDecimal, type RideBuilder } from "../ride-builder.ts";
import type { Line } from "./sections.ts";

interface Row {
  path: string;
  time: number;
  text: string;
}

/** The last cell of a row, if it is a number, with the gap before it. */
const LAST_NUMBER = /(\s\s|\s)\d{1,6}(?:[.,]\d{1,9})?$/;

export function readCourseText(lines: Line[], ride: RideBuilder, losses: Losses): void {
  const rows: Row[] = [];
  for (const { path, text } of lines) {
    const [cell = ""] = text.split(/\s/, 1);
    const time = parseDecimal(cell);
    if (time === null || time < 0) losses.add(path, "a cue that does not start with its time was left out");
    else rows.push({ path, time, text: text.slice(cell.length) });
  }
  const inMinutes =
    rows.some(({ time }) => !Number.isInteger(time)) && rows.every(({ time }) => time * 60 <= ride.elapsed);
  if (inMinutes)
    losses.add("file", "its cue times have fractions and fit the ride as minutes, so they were read as minutes");

  // After one space, the 5 of "Rep 3 of 5" is only a display length if every row ends in one.
  const allEndInNumbers = rows.every(({ text }) => LAST_NUMBER.test(text));
  for (const { path, time, text } of rows) {
    const last = LAST_NUMBER.exec(text);
    const isLength = last && (last[1] !== " " || (allEndInNumbers && !text.includes("\t")));
    ride.say(path, inMinutes ? time * 60 : time, isLength && last.index > 0 ? text.slice(0, last.index) : text);
  }
}
