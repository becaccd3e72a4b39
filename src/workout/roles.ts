import type { Step } from "./model.ts";
import { meanPercent, powerLine, ZONE_LIMITS } from "./power.ts";
import { timedSeconds } from "./walk.ts";

export type EdgeRole = "warmup" | "cooldown";

const EASY_PERCENT = ZONE_LIMITS[1];
/** How much harder the step before must be for an easy step to count as recovery from it. */
const RECOVERY_DROP = 1.15;

/**
 * Gives roles to a flat list of timed power steps by the shape of the ride, and by what the file `named` the steps at
 * its edges. Steps that are alike get the same role, or their repetition could not be found afterwards.
 */
export function assignRoles(steps: Step[], named: (EdgeRole | undefined)[], ftp: number | null): void {
  const levels = percentLevels(steps, ftp);
  // One number for each pair of level and length.
  const keys = steps.map((step, index) => Math.round((levels[index] as number) * 1000) * 1e5 + timedSeconds(step));
  const isEasy = (index: number): boolean => (levels[index] as number) <= EASY_PERCENT;
  const recoveries = new Set<number | undefined>();
  for (let index = 1; index < steps.length - 1; index++) {
    const level = levels[index] as number;
    const isDip = (levels[index - 1] as number) > level * RECOVERY_DROP && (levels[index + 1] as number) > level;
    if (isDip && isEasy(index)) recoveries.add(keys[index]);
  }
  steps.forEach((step, index) => {
    if (recoveries.has(keys[index])) step.role = "recovery";
  });

  const markEdge = (role: EdgeRole, edge: number, inwards: number): void => {
    for (let index = edge; named[index] === role; index += inwards) (steps[index] as Step).role = role;
    const isGentle = isEasy(edge) && levels.some((level) => level > (levels[edge] as number));
    const step = steps[edge] as Step;
    const isInSet = keys[edge] === keys[edge + inwards] || keys[edge] === keys[edge + 2 * inwards];
    if (step.role === "interval" && isGentle && (!isInSet || steps.length === 3)) step.role = role;
  };
  markEdge("warmup", 0, 1);
  markEdge("cooldown", steps.length - 1, -1);
}

/** Each step's mean in percent of FTP, for which the hardest step stands in if need be. NaN on a free ride. */
function percentLevels(steps: Step[], ftp: number | null): number[] {
  const lines = steps.map(powerLine);
  const reference = ftp ?? lines.reduce((most, line) => (line ? Math.max(most, line.from, line.to) : most), 1);
  return lines.map((line) => meanPercent(line, reference) ?? Number.NaN);
}
