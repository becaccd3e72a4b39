import type { Role, Step } from "../../workout/model.ts";
import { meanPercent, powerLine } from "../../workout/power.ts";

/** Sweet spot starts about here, and no warm-up or cool-down averages that. */
const HARDEST_EASY_PERCENT = 88;

/** The role of a top-level block that names none. Inside a repeat it is always `interval`. */
export function roleByPosition(index: number, count: number): Role {
  if (index === 0) return "warmup";
  return index === count - 1 ? "cooldown" : "interval";
}

/** Why `step.role` would be a poor guess for this block, if it would. */
export function doubtAboutRole(step: Step, isAlone: boolean, ftp: number | null): string | null {
  if (step.role !== "warmup" && step.role !== "cooldown") return null;
  if (isAlone) return "it is the only block";
  const percent = meanPercent(powerLine(step), ftp);
  return percent && percent > HARDEST_EASY_PERCENT ? `it is at ${Math.round(percent)}% of FTP` : null;
}
