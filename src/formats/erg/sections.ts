// Splits an .erg or .mrc file into its bracketed sections.
import { badInput } from "../../shared/failure.ts";
import type { Losses } from "../../workout/findings.ts";

export const SUBJECT = ".erg or .mrc file";

export interface Line {
  path: string;
  text: string;
}

export interface Sections {
  header: Line[];
  data: Line[];
  cues: Line[];
}

const MARKER = /^["']?\[([a-z\s_]{1,60})\]/i;

export function looksLikeErg(text: string): boolean {
  return /^[ \t"']{0,40}\[[ \t]{0,8}course[ \t_]{0,8}(?:header|data)[ \t]{0,8}\]/im.test(text);
}

/** Refuses a file whose course is missing or never ends. */
export function wholeSections(file: string, losses: Losses): Sections {
  const sections: Sections = { header: [], data: [], cues: [] };
  let open: string | null = null;
  for (const [index, raw] of file.split("\n").entries()) {
    const text = raw.trim();
    if (text === "" || text[0] === ";" || text[0] === "#" || text.startsWith("//")) continue;
    const path = `line ${index + 1}`;
    const marker = MARKER.exec(text)?.[1]?.replace(/[\s_]/g, "").toUpperCase();
    if (marker !== undefined) {
      open = marker.startsWith("END") ? null : marker;
    } else if (open === "COURSEDATA") {
      sections.data.push({ path, text });
    } else if (open === "COURSETEXT") {
      sections.cues.push({ path, text });
    } else if (open === "COURSEHEADER" || (open === null && sections.data.length === 0)) {
      sections.header.push({ path, text });
    } else {
      const what = open === "INTERVALDATA" ? "the labels in [INTERVAL DATA]" : "lines outside the course";
      losses.add(path, `${what} were left out`);
    }
  }
  if (open === "COURSEHEADER" || open === "COURSEDATA") {
    throw badInput(`This ${SUBJECT} is cut short: it ends before [END COURSE DATA], so steps may be missing.`);
  }
  if (sections.data.length === 0) {
    throw badInput(`This ${SUBJECT} has no rows under [COURSE DATA]: it is empty or cut short.`);
  }
  if (open === "COURSETEXT") losses.add("file", "it ends before [END COURSE TEXT], so cues may be missing");
  return sections;
}
