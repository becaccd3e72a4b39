// Garmin files an exercise under a category and a name: as keys in Connect, and as numbers in FIT. Its catalogue has
// some 1,500 names. We know the categories and the common lifts, and keep any other exercise in the author's words.

/** Each category's FIT number, and those of the exercises that we know in it. */
const CATALOGUE: Record<string, [number, Record<string, number>?]> = {
  BENCH_PRESS: [
    0,
    {
      BARBELL_BENCH_PRESS: 1,
      DUMBBELL_BENCH_PRESS: 6,
      INCLINE_BARBELL_BENCH_PRESS: 8,
      INCLINE_DUMBBELL_BENCH_PRESS: 9,
    },
  ],
  CALF_RAISE: [1, { SEATED_CALF_RAISE: 6, STANDING_CALF_RAISE: 18 }],
  CARDIO: [2, { JUMP_ROPE: 6 }],
  CARRY: [3, { FARMERS_WALK: 1 }],
  CHOP: [4],
  CORE: [5, { RUSSIAN_TWIST: 46 }],
  CRUNCH: [6, { BICYCLE_CRUNCH: 0 }],
  CURL: [7, { BARBELL_BICEPS_CURL: 3, DUMBBELL_HAMMER_CURL: 16, DUMBBELL_BICEPS_CURL: 46 }],
  DEADLIFT: [8, { BARBELL_DEADLIFT: 0, DUMBBELL_DEADLIFT: 2, SUMO_DEADLIFT: 15, ROMANIAN_DEADLIFT: 23 }],
  FLYE: [9, { DUMBBELL_FLYE: 2 }],
  HIP_RAISE: [10, { BARBELL_HIP_THRUST_WITH_BENCH: 1, KETTLEBELL_SWING: 23 }],
  HIP_STABILITY: [11, { DEAD_BUG: 1 }],
  HIP_SWING: [12],
  HYPEREXTENSION: [13],
  LATERAL_RAISE: [14, { DUMBBELL_LATERAL_RAISE: 34 }],
  LEG_CURL: [15, { GOOD_MORNING: 2 }],
  LEG_RAISE: [16, { HANGING_LEG_RAISE: 1 }],
  LUNGE: [17, { BARBELL_LUNGE: 10, DUMBBELL_BULGARIAN_SPLIT_SQUAT: 18, DUMBBELL_LUNGE: 21, WALKING_LUNGE: 78 }],
  OLYMPIC_LIFT: [18, { BARBELL_POWER_CLEAN: 2, CLEAN_AND_JERK: 5 }],
  PLANK: [19, { MOUNTAIN_CLIMBER: 34, SIDE_PLANK: 66 }],
  PLYO: [20, { BOX_JUMP: 33, JUMP_SQUAT: 37 }],
  PULL_UP: [21, { LAT_PULLDOWN: 13, CHIN_UP: 39 }],
  PUSH_UP: [22],
  ROW: [23, { DUMBBELL_ROW: 2, FACE_PULL: 5, SEATED_CABLE_ROW: 18, BARBELL_ROW: 45 }],
  SHOULDER_PRESS: [24, { OVERHEAD_BARBELL_PRESS: 14, DUMBBELL_SHOULDER_PRESS: 24 }],
  SHOULDER_STABILITY: [25],
  SHRUG: [26],
  SIT_UP: [27],
  SQUAT: [28, { LEG_PRESS: 0, BARBELL_BACK_SQUAT: 6, BARBELL_FRONT_SQUAT: 8, GOBLET_SQUAT: 37, STEP_UP: 66 }],
  TOTAL_BODY: [29, { BURPEE: 0 }],
  TRICEPS_EXTENSION: [30, { BODY_WEIGHT_DIP: 2, TRICEPS_PRESSDOWN: 39 }],
  WARM_UP: [31],
  RUN: [32],
  BANDED_EXERCISES: [37],
  BATTLE_ROPE: [38],
  ELLIPTICAL: [39],
  FLOOR_CLIMB: [40],
  INDOOR_BIKE: [41],
  INDOOR_ROW: [42],
  LADDER: [43],
  SANDBAG: [44],
  SLED: [45],
  SLEDGE_HAMMER: [46],
  STAIR_STEPPER: [47],
  SUSPENSION: [49],
  TIRE: [50],
  RUN_INDOOR: [52],
  BIKE_OUTDOOR: [53],
};

/** Other words for a category or an exercise. */
const SYNONYMS = {
  BACK_SQUAT: "BARBELL_BACK_SQUAT",
  FRONT_SQUAT: "BARBELL_FRONT_SQUAT",
  OVERHEAD_PRESS: "SHOULDER_PRESS",
  HAMSTRING_CURL: "LEG_CURL",
  RDL: "ROMANIAN_DEADLIFT",
  GLUTE_BRIDGE: "HIP_RAISE",
  PRESS_UP: "PUSH_UP",
  PUSHUP: "PUSH_UP",
  PULLUP: "PULL_UP",
  SITUP: "SIT_UP",
  FLY: "FLYE",
};

/** Movements that belong to a category without being what its name says. */
const FILED_UNDER = new Map([
  ["NORDIC_CURL", "LEG_CURL"],
  ["HIP_THRUST", "HIP_RAISE"],
  ["WALL_SIT", "SQUAT"],
  ["DIP", "TRICEPS_EXTENSION"],
]);

interface CatalogueEntry {
  category: string;
  categoryNumber: number;
  /** Absent where the entry is the category itself. */
  name?: string;
  nameNumber?: number;
}

export const EXERCISES: CatalogueEntry[] = Object.entries(CATALOGUE).flatMap(([category, [categoryNumber, names]]) => [
  { category, categoryNumber },
  ...Object.entries(names ?? {}).map(([name, nameNumber]) => ({ category, categoryNumber, name, nameNumber })),
]);

const BY_KEY = new Map(EXERCISES.map((entry) => [entry.name ?? entry.category, entry]));
for (const [synonym, key] of Object.entries(SYNONYMS)) BY_KEY.set(synonym, BY_KEY.get(key) as CatalogueEntry);
const BY_MOVEMENT = new Map(BY_KEY);
for (const [movement, key] of FILED_UNDER) BY_MOVEMENT.set(movement, BY_KEY.get(key) as CatalogueEntry);

interface ExerciseMatch extends CatalogueEntry {
  /** False when only the category could be told, so the author's words must travel too. */
  isExact: boolean;
}

const KEY_PAIR = /^([A-Z_]+)\/([A-Z0-9_]+)$/;
const LONGEST_CATEGORY_WORDS = 2;

/** Takes words (`Goblet squats`), a key (`GOBLET_SQUAT`), or both keys of any exercise (`SQUAT/PISTOL_SQUAT`). */
export function findExercise(text: string): ExerciseMatch | null {
  const [, category = "", name = ""] = KEY_PAIR.exec(text) ?? [];
  const named = BY_KEY.get(category);
  if (named?.category === category) {
    const known = BY_KEY.get(name);
    return { ...(known?.category === category && known.name === name ? known : named), name, isExact: true };
  }
  const words =
    text
      .toUpperCase()
      .replace(/['’]/g, "")
      .match(/[A-Z0-9]+/g) ?? [];
  const whole = lookUp(words, BY_KEY);
  if (whole) return { ...whole, isExact: true };
  // The movement is named last: a "plank row" is a row.
  for (let end = words.length; end > 0; end--) {
    for (let start = Math.max(0, end - LONGEST_CATEGORY_WORDS); start < end; start++) {
      const part = lookUp(words.slice(start, end), BY_MOVEMENT);
      if (part) return { category: part.category, categoryNumber: part.categoryNumber, isExact: false };
    }
  }
  return null;
}

function lookUp(words: string[], entries: Map<string, CatalogueEntry>): CatalogueEntry | undefined {
  const key = words.join("_");
  return entries.get(key) ?? entries.get(key.replace(/S$/, "")) ?? entries.get(key.replace(/ES$/, ""));
}

/** The shortest text that `findExercise` turns back into this pair. */
export function exerciseKey(category: string, name: string | undefined): string {
  if (name === undefined || name === category) return category;
  const known = BY_KEY.get(name);
  return known?.category === category && known.name === name ? name : `${category}/${name}`;
}
