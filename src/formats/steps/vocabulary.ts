// The keys and limits of the `steps` form, shared by its reader, its writer and its schema.

import { type DistanceUnit, METRES_PER, type PaceUnit } from "../../shared/units.ts";
import { W_PRIME_RANGE_J } from "../../workout/analysis.ts";
import type { Metric, Unit } from "../../workout/model.ts";

export interface Bounds {
  min: number;
  max: number;
  /** Absent where any number of decimals is taken. */
  whole?: true;
}

export const CHARS = { name: 80, notes: 1000, stepName: 60, stepNotes: 200, exercise: 100, externalId: 200, tag: 30 };
export const MOST_TAGS = 10;

// The upper limits of pool length and weight are what a FIT file can hold.
export const BOUNDS = {
  repeat: { min: 1, max: 500, whole: true },
  calories: { min: 1, max: 65_535, whole: true },
  reps: { min: 1, max: 1000, whole: true },
  metres: { min: 0.01, max: 1_000_000 },
  wPrime: W_PRIME_RANGE_J,
  poolLength: { min: 1, max: 655 },
  weight: { min: 0, max: 655 },
  ftp: { min: 1, max: 2000 },
} as const satisfies Record<string, Bounds>;

export const UNIT_BOUNDS: Record<Unit, Bounds> = {
  watts: { min: 1, max: 2000, whole: true },
  percent_ftp: { min: 1, max: 1000, whole: true },
  bpm: { min: 20, max: 255, whole: true },
  percent_max_hr: { min: 1, max: 100, whole: true },
  percent_threshold_hr: { min: 1, max: 200 },
  metres_per_second: { min: 0.1, max: 25 },
  percent_threshold_pace: { min: 1, max: 300 },
  rpm: { min: 1, max: 254, whole: true },
};

export const DISTANCE_KEY: Record<DistanceUnit, string> = {
  m: "goal_meters",
  km: "goal_km",
  mi: "goal_miles",
  yd: "goal_yards",
};

export const END_KEYS = [
  "goal_s",
  "goal_time",
  ...Object.values(DISTANCE_KEY),
  "goal_calories",
  "goal_reps",
  "until_hr_above",
  "until_hr_below",
  "until_watts_above",
  "until_watts_below",
];

export const PACE_KEY: Record<PaceUnit, string> = {
  km: "target_pace_km",
  mi: "target_pace_miles",
  "100m": "target_pace_100m",
  "100yd": "target_pace_100yd",
  "500m": "target_pace_500m",
};

/** Metres per second for one unit of each speed key. */
export const SPEED_SCALE = { target_speed_kmh: METRES_PER.km / 3600, target_speed_mph: METRES_PER.mi / 3600 };

export const RANGE_KEY: Record<Metric, string> = {
  pace: "target_pace",
  power: "target_watts",
  heart_rate: "target_heart_rate",
  cadence: "target_cadence",
};

export const ZONE_KEY: Record<Metric, string> = {
  pace: "target_pace_zone",
  power: "target_power_zone",
  heart_rate: "target_hr_zone",
  cadence: "target_cadence_zone",
};

export const TARGET_KEYS = [
  ...Object.values(PACE_KEY),
  ...Object.keys(SPEED_SCALE),
  ...Object.values(RANGE_KEY),
  ...Object.values(ZONE_KEY),
  "target_zone",
];

export const EFFORT_KEYS = [
  "name",
  "notes",
  "intensity",
  ...END_KEYS,
  ...TARGET_KEYS,
  "ramp",
  "ramp_steps",
  "cues",
  "stroke",
  "equipment",
  "exercise",
  "weight_kg",
];

export const REPEAT_KEYS = ["repeat", "times", "steps", "type", "name", "notes"];

export const WORKOUT_KEYS = [
  "date",
  "steps",
  "sport",
  "name",
  "notes",
  "sub_sport",
  "pool_length_m",
  "external_id",
  "w_prime_j",
  "ftp",
  "tags",
];
