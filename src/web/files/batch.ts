// One job over many files, with a result for each. A bad file never stops the rest.

import { zipSync } from "fflate";
import type { Imported } from "../../formats/import.ts";
import { type FormatName, renderFile } from "../../formats/table.ts";
import { utf8 } from "../../shared/bytes.ts";
import { summarise } from "../../workout/summary.ts";
import { hasStatus, isNameTaken } from "../app/http.ts";
import { tool } from "../app/session.ts";
import { messageOf } from "../app/toasts.ts";
import { forRider } from "../ui/advice.ts";
import { summaryLine } from "../ui/words.ts";
import { readFile } from "./read-file.ts";
import { saveFile } from "./save-file.ts";

export interface Result {
  isDone: boolean;
  text: string;
  notes: string[];
}

export interface Job {
  /** As in "3 of 4 converted". */
  verb: string;
  each: (imported: Imported) => Promise<Omit<Result, "isDone">>;
  finish?: () => void;
}

export type IfTaken = "skip" | "number" | "replace";

const PAINT_EVERY_MS = 100;
const RATE_LIMIT_PAUSE_MS = 10_000;

export async function runJob(
  job: Job,
  files: File[],
  ftp: number | null,
  signal: AbortSignal,
  show: (results: Result[]) => void,
): Promise<void> {
  const results: Result[] = [];
  let shownAt = 0;
  try {
    for (const file of files) {
      if (performance.now() - shownAt > PAINT_EVERY_MS) {
        show([...results]);
        shownAt = performance.now();
      }
      results.push(await resultOf(job, file, ftp));
      if (signal.aborted) return;
    }
    job.finish?.();
  } finally {
    if (!signal.aborted) show(results);
  }
}

async function resultOf({ each }: Job, file: File, ftp: number | null): Promise<Result> {
  try {
    const imported = await readFile(file, ftp);
    const { text, notes } = await each(imported);
    return { isDone: true, text, notes: [...imported.warnings, ...notes].map(forRider) };
  } catch (error) {
    // These two would be the fate of every file that is left.
    if (hasStatus(error, 0) || hasStatus(error, 401)) throw error;
    return { isDone: false, text: forRider(messageOf(error)), notes: [] };
  }
}

export const readJob: Job = {
  verb: "read",
  each: async ({ workout }) => ({ text: `${workout.name} · ${summaryLine(summarise(workout))}`, notes: [] }),
};

export function zipJob(format: FormatName): Job {
  const entries: [string, Uint8Array][] = [];
  // Without case, since that is how most disks compare names.
  const lastNumbers = new Map<string, number>();
  const unique = (filename: string): string => {
    const count = (lastNumbers.get(filename.toLowerCase()) ?? 0) + 1;
    lastNumbers.set(filename.toLowerCase(), count);
    return count === 1 ? filename : unique(filename.replace(/(\.garmin)?\.\w+$/, `-${count}$&`));
  };
  return {
    verb: "converted",
    async each({ workout, spec }) {
      const { filename, body, warnings } = renderFile(workout, format, { spec });
      const name = unique(filename);
      entries.push([name, typeof body === "string" ? utf8(body) : body]);
      return { text: `Converted to ${name}`, notes: warnings };
    },
    finish() {
      if (entries.length > 0) saveFile(`workouts-${format}.zip`, zipSync(Object.fromEntries(entries)));
    },
  };
}

export function saveJob(ifTaken: IfTaken): Job {
  return {
    verb: "saved",
    async each({ workout, spec }) {
      for (let copy = 1; ; ) {
        const name = copy === 1 ? workout.name : `${workout.name} (${copy})`;
        try {
          await tool("save_spec", { spec, name, overwrite: ifTaken === "replace" });
          return { text: `Saved as “${name}”`, notes: [] };
        } catch (error) {
          if (hasStatus(error, 429)) await new Promise((resolve) => setTimeout(resolve, RATE_LIMIT_PAUSE_MS));
          else if (!isNameTaken(error)) throw error;
          else if (ifTaken === "number") copy++;
          else throw new Error(`Not saved: your library already has “${name}”.`);
        }
      }
    },
  };
}
