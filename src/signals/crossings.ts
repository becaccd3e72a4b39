import { coveredSeconds } from "./epochs.ts";
import type { Series, Span } from "./series.ts";

interface Crossing {
  second: number;
  direction: "rising" | "falling";
  value: number;
}

interface CrossingSearch {
  threshold: number;
  direction: Crossing["direction"] | "both";
  /** How many recorded seconds the value must stay across, counting that of the crossing. */
  minSeconds: number;
}

/** Each value is compared with the one before it in the window, however many empty seconds lie between. */
export function findCrossings(values: Series, window: Span, search: CrossingSearch, pauses: Span[]): Crossing[] {
  const { threshold, minSeconds } = search;
  const paused = coveredSeconds(pauses, values.length);

  // Looks beyond the window, and stops where the value comes back. The next crossing in this direction lies after
  // that, so all the looking adds up to one pass.
  const lasts = (from: number, side: 1 | -1): boolean => {
    let remaining = minSeconds - 1;
    let seen = false;
    for (let second = from + 1; second < values.length && remaining > 0; second++) {
      if (paused[second] === 1) continue;
      const value = values[second] as number;
      if (side * value < side * threshold) return false;
      seen ||= !Number.isNaN(value);
      remaining--;
    }
    return minSeconds <= 1 || (seen && remaining <= 0);
  };

  const crossings: Crossing[] = [];
  const end = Math.min(window.end, values.length);
  let previous = Number.NaN;
  for (let second = window.start; second < end; second++) {
    const value = values[second] as number;
    if (Number.isNaN(value)) continue;
    if (previous < threshold && value >= threshold) {
      if (search.direction !== "falling" && lasts(second, 1)) crossings.push({ second, direction: "rising", value });
    } else if (previous > threshold && value <= threshold) {
      if (search.direction !== "rising" && lasts(second, -1)) crossings.push({ second, direction: "falling", value });
    }
    previous = value;
  }
  return crossings;
}
