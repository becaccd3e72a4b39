import { isAbsent, isObject, quote } from "../shared/json.ts";
import { LIMITS } from "../shared/limits.ts";
import { parseSeconds } from "../shared/units.ts";
import type { Cue } from "../workout/model.ts";

const EXAMPLE = '{"at": 30, "text": "Sit tall"}';

/** The `cues` key of either spec form, in time order. `seconds` is null for a step that is not timed. */
export function readCues(value: unknown, seconds: number | null, fail: (reason: string) => void): Cue[] | undefined {
  if (isAbsent(value)) return undefined;
  if (!Array.isArray(value)) {
    fail(`cues must be a list such as [${EXAMPLE}]`);
    return undefined;
  }
  const cues: Cue[] = [];
  value.forEach((entry: unknown, index) => {
    const cue = readCue(entry, seconds ?? LIMITS.workoutSeconds);
    if (typeof cue === "string") fail(`cues[${index}]${cue}`);
    else cues.push(cue);
  });
  return cues.length > 0 ? cues.sort((a, b) => a.at - b.at) : undefined;
}

/** The cue, or the rest of a sentence that says what is wrong with it. */
function readCue(entry: unknown, seconds: number): Cue | string {
  if (!isObject(entry)) return ` must be an object such as ${EXAMPLE}`;
  const stray = Object.keys(entry).find((key) => key !== "at" && key !== "text" && key !== "comment");
  if (stray !== undefined) return ` has the unknown key ${quote(stray)}; a cue holds at and text`;

  const at = typeof entry.at === "string" ? parseSeconds(entry.at.trim()) : entry.at;
  if (typeof at !== "number" || !Number.isInteger(at) || at < 0) {
    return `.at must be whole seconds from the start of the step, such as 30 or "1:30", not ${quote(entry.at)}`;
  }
  if (at >= seconds)
    return `.at is ${at} s but the step ends at ${seconds} s; move the cue earlier or to the next step`;

  const text = typeof entry.text === "string" ? entry.text.trim() : "";
  if (text === "") return ".text must be the message to show";
  if (text.length > LIMITS.messageChars) return `.text is over the limit of ${LIMITS.messageChars} characters`;
  return { at, text };
}
