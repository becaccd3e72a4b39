import { keyOf } from "../../shared/json.ts";
import { METRES_PER } from "../../shared/units.ts";
import type { StepEnd } from "../../workout/model.ts";
import { expected, type Field, isWithin, numeric, readNumber, refuse } from "./fields.ts";
import { readEndingHeartRate, readPower, secondsOf } from "./quantities.ts";
import { BOUNDS, DISTANCE_KEY } from "./vocabulary.ts";

/** How a step ends, from one of `END_KEYS` and its value. */
export function readEnd(key: string, field: Field): StepEnd | undefined {
  if (key === "goal_s" || key === "goal_time") {
    const seconds = secondsOf(field.value);
    if (seconds === undefined) return expected(field, 'seconds above zero, "mm:ss" or "hh:mm:ss"');
    if (looksLikeMetres(field.value)) {
      const minutes = seconds / 60;
      return refuse(
        field,
        `"${minutes}m" would mean ${minutes} minutes; use goal_meters for metres, or write "${minutes}min"`,
      );
    }
    return { kind: "time", seconds };
  }
  if (key === "goal_calories") {
    const calories = readNumber(field, BOUNDS.calories);
    return calories === undefined ? undefined : { kind: "calories", calories };
  }
  if (key === "goal_reps") {
    const reps = readNumber(field, BOUNDS.reps);
    return reps === undefined ? undefined : { kind: "reps", reps };
  }
  const shownIn = keyOf(DISTANCE_KEY, key);
  if (shownIn) {
    const metres = (numeric(field.value) ?? 0) * METRES_PER[shownIn];
    if (!isWithin(metres, BOUNDS.metres))
      return expected(field, "a distance above zero and up to 1000 km, as a number");
    return { kind: "distance", metres, shownIn };
  }
  const limit = key.startsWith("until_hr") ? readEndingHeartRate(field) : readPower(field);
  const direction = key.endsWith("above") ? "above" : "below";
  return limit && { kind: "threshold", direction, unit: limit.unit, value: limit.value };
}

/** `"400m"` is a track rep far more often than it is nearly seven hours. */
function looksLikeMetres(written: unknown): boolean {
  return typeof written === "string" && /^[1-9]\d*[05]0 ?m$/i.test(written.trim());
}
