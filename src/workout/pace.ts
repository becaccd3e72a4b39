import type { PaceUnit } from "../shared/units.ts";
import type { Sport } from "./model.ts";

/** The distance that a sport quotes its pace over, when the author did not say. */
export function usualPaceUnit(sport: Sport | undefined): PaceUnit {
  if (sport === "swimming") return "100m";
  return sport === "rowing" ? "500m" : "km";
}
