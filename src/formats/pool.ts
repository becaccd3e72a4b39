import { METRES_PER, round } from "../shared/units.ts";

const isNearlyWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 0.005;

/** A pool's length in yards, if it was built in them: 22.86 m is 25 yd. */
export function poolYards(metres: number | undefined): number | null {
  if (metres === undefined || isNearlyWhole(metres)) return null;
  const yards = metres / METRES_PER.yd;
  return isNearlyWhole(yards) ? round(yards) : null;
}
