// Intervals.icu's activity types, and how they map to our sports.
import type { JsonObject } from "../shared/json.ts";
import type { Sport, SubSport, Workout } from "../workout/model.ts";
import { listOf } from "./records.ts";

const TYPES_OF_SPORT: Record<Sport, string> = {
  cycling:
    "Ride VirtualRide GravelRide MountainBikeRide TrackRide Cyclocross EBikeRide EMountainBikeRide Handcycle Velomobile",
  running: "Run TrailRun VirtualRun",
  swimming: "Swim OpenWaterSwim",
  walking: "Walk",
  hiking: "Hike",
  rowing: "Rowing VirtualRow",
  training: "WeightTraining Workout Crossfit HighIntensityIntervalTraining Yoga Pilates Elliptical StairStepper",
  generic:
    "Other AlpineSki BackcountrySki Badminton Canoeing Golf Hockey IceSkate InlineSkate Kayaking Kitesurf NordicSki " +
    "Padel Pickleball Racquetball Rugby RockClimbing RollerSki Sail Skateboard Snowboard Snowshoe Soccer Squash " +
    "StandUpPaddling Surfing TableTennis Tennis Transition VirtualSki WaterSport Wheelchair Windsurf",
};

const SPORT_OF_TYPE = new Map<unknown, Sport>(
  Object.entries(TYPES_OF_SPORT).flatMap(([sport, types]) => types.split(" ").map((type) => [type, sport as Sport])),
);

export const ACTIVITY_TYPES = [...SPORT_OF_TYPE.keys()] as string[];

export function sportOfType(type: unknown): Sport {
  return SPORT_OF_TYPE.get(type) ?? "generic";
}

const TYPE_OF_SUB_SPORT: Partial<Record<SubSport, string>> = {
  trail: "TrailRun",
  mountain: "MountainBikeRide",
  gravel_cycling: "GravelRide",
  open_water: "OpenWaterSwim",
  cardio_training: "Workout",
  flexibility_training: "Workout",
  yoga: "Yoga",
  pilates: "Pilates",
  hiit: "HighIntensityIntervalTraining",
};

export function typeOfWorkout({ sport, subSport }: Workout): string {
  const special = subSport && TYPE_OF_SUB_SPORT[subSport];
  return special && sportOfType(special) === sport ? special : (TYPES_OF_SPORT[sport].split(" ")[0] as string);
}

const INDOOR: (SubSport | undefined)[] = ["indoor_cycling", "treadmill", "indoor_rowing"];

/** Undefined where the spec does not say. */
export function isIndoor({ subSport }: Workout): true | undefined {
  return INDOOR.includes(subSport) || undefined;
}

/** The first sport settings that cover `type`. */
export function settingsFor(all: JsonObject[], type: string): JsonObject | undefined {
  return all.find(({ types }) => listOf(types).includes(type));
}
