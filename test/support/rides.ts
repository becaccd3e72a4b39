import { Failure } from "../../src/shared/failure.ts";
import type { Workout } from "../../src/workout/model.ts";
import { powerLine } from "../../src/workout/power.ts";
import { expandedSteps, timedSeconds } from "../../src/workout/walk.ts";

/** Each step ridden, as `60@75`, `60@50>80` for a ramp or `60@free`, with a `W` after watts. */
export function ridden({ items }: Workout): string {
  return expandedSteps(items)
    .map((step) => {
      const line = powerLine(step);
      const power = line && (line.from === line.to ? line.from : `${line.from}>${line.to}`);
      return `${timedSeconds(step)}@${power ?? "free"}${line?.unit === "watts" ? "W" : ""}`;
    })
    .join(" ");
}

/** Each cue shown, as its second in the workout and its text. */
export function shown({ items }: Workout): [number, string][] {
  let start = 0;
  return expandedSteps(items).flatMap((step) => {
    const cues = (step.cues ?? []).map(({ at, text }): [number, string] => [start + at, text]);
    start += timedSeconds(step);
    return cues;
  });
}

/** The refusal that `work` ends in. Anything else that it throws is thrown on. */
export function refusalOf(work: () => unknown): Failure {
  try {
    work();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
  throw new Error("It was not refused.");
}
