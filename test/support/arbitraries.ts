// Random valid specs for property tests. Every one is within the limits, so it reads without errors.
import fc from "fast-check";
import type { JsonObject } from "../../src/shared/json.ts";
import { EQUIPMENT, ROLES, SPORTS, STROKES } from "../../src/workout/model.ts";

type Json = fc.Arbitrary<JsonObject>;

const int = (min: number, max: number) => fc.integer({ min, max });
const keyed = (key: string, value: fc.Arbitrary<unknown>): Json => value.map((drawn) => ({ [key]: drawn }));
const sometimes = (keys: Json): Json =>
  fc.oneof({ weight: 2, arbitrary: fc.constant({}) }, { weight: 1, arbitrary: keys });
const merged = (...parts: Json[]): Json => fc.tuple(...parts).map((drawn) => Object.assign({}, ...drawn));
const distinct = (value: fc.Arbitrary<number>) => fc.tuple(value, value).filter(([a, b]) => a !== b);
const ascending = (value: fc.Arbitrary<number>) => distinct(value).map((pair) => pair.toSorted((a, b) => a - b));
const oneOrBand = (value: fc.Arbitrary<number>) => fc.oneof(value, ascending(value));
const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

// Words that are markup, keywords or numbers in one format or another.
const WORDS = [
  "Easy",
  "spin",
  "Hold",
  "it",
  "ramp",
  "Z2",
  "60s",
  "3x",
  "-",
  "90%",
  "<b>",
  "&",
  '"go"',
  "côte",
  "坂",
  "🚴",
];

/** One trimmed line of at most 30 characters. */
const awkwardText = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 5 }).map((words) => words.join(" "));

/** A length under `key`, sometimes with cues inside it. */
const timed = (key: string): Json =>
  int(5, 900).chain((seconds) => {
    const cues = fc.uniqueArray(fc.record({ at: int(0, seconds - 1), text: awkwardText }, { noNullPrototype: true }), {
      selector: (cue) => cue.at,
      minLength: 1,
      maxLength: 2,
    });
    const inOrder = cues.map((drawn) => drawn.toSorted((a, b) => a.at - b.at));
    return merged(keyed(key, fc.constantFrom<unknown>(seconds, clock(seconds))), sometimes(keyed("cues", inOrder)));
  });

/** Lists of `leaf` with repeats up to three deep. */
function nested(
  leaf: Json,
  repeat: (count: number, items: JsonObject[]) => JsonObject,
  depth = 0,
): fc.Arbitrary<JsonObject[]> {
  const maxLength = depth === 0 ? 6 : 2;
  if (depth === 3) return fc.array(leaf, { minLength: 1, maxLength });
  const group = fc.tuple(int(2, 4), nested(leaf, repeat, depth + 1)).map(([count, items]) => repeat(count, items));
  return fc.array(fc.oneof({ weight: 3, arbitrary: leaf }, { weight: 1, arbitrary: group }), {
    minLength: 1,
    maxLength,
  });
}

function stepsDone(items: JsonObject[]): number {
  return items.reduce((sum, item) => {
    const inner = (item.blocks ?? item.steps) as JsonObject[] | undefined;
    return sum + (inner ? Number(item.count ?? item.repeat) * stepsDone(inner) : 1);
  }, 0);
}

// No step lasts over 900 s, so 96 of them fit in a day.
const fitsInADay = (items: JsonObject[]) => stepsDone(items) <= 96;

// These watts are within 20-200% of every FTP drawn.
const ftp = int(200, 350);
const watts = int(70, 400);
const percent = int(30, 160);
const rpm = int(50, 120);

const rampEnds = (unit: string, value: fc.Arbitrary<number>): Json =>
  distinct(value).map(([from, to]) => ({ type: "ramp", [`from_${unit}`]: from, [`to_${unit}`]: to }));

const block = merged(
  fc.oneof(
    oneOrBand(percent).map((power_pct) => ({ type: "steady", power_pct })),
    int(300, 1600).map((tenths) => ({ type: "steady", power_pct: tenths / 10 })),
    oneOrBand(watts).map((power_w) => ({ type: "steady", power_w })),
    merged(fc.oneof(rampEnds("pct", percent), rampEnds("w", watts)), sometimes(keyed("ramp_steps", int(1, 5)))),
    fc.constant({ type: "free" }),
  ),
  timed("duration"),
  sometimes(keyed("cadence", oneOrBand(rpm))),
  sometimes(keyed("message", awkwardText)),
  sometimes(keyed("hr_note", awkwardText)),
  sometimes(keyed("role", fc.constantFrom("warmup", "interval", "recovery", "cooldown"))),
);

/** Any spec in the `blocks` form, with an FTP. */
export const blocksSpec: Json = merged(
  keyed("name", awkwardText),
  keyed("ftp", ftp),
  sometimes(keyed("description", awkwardText)),
  keyed("blocks", nested(block, (count, blocks) => ({ type: "repeat", count, blocks })).filter(fitsInADay)),
);

/** A target key, with values that rise with effort and a way to spell one. */
type Scale = [key: string, value: fc.Arbitrary<number>, spell?: (value: number) => unknown];

const asPercent = (value: number) => `${value}%`;
const asPace = (negated: number) => clock(-negated);

const POWER: Scale[] = [
  ["target_watts", watts],
  ["target_watts", percent, asPercent],
];
const PACE: Scale[] = [
  ["target_pace_km", int(-480, -180), asPace],
  ["target_pace_miles", int(-720, -300), asPace],
  ["target_pace_100m", int(-180, -60), asPace],
  ["target_pace_100yd", int(-180, -60), asPace],
  ["target_pace_500m", int(-180, -90), asPace],
  ["target_pace", int(60, 120), asPercent],
  ["target_speed_kmh", int(5, 45)],
];
const HEART_RATE: Scale[] = [
  ["target_heart_rate", int(90, 195)],
  ["target_heart_rate", int(50, 99), asPercent],
  ["target_heart_rate", int(60, 110), (value) => `${value}% LTHR`],
];
const CADENCE: Scale[] = [["target_cadence", rpm]];

function range(scales: Scale[], openEnds: boolean): Json {
  return fc.oneof(
    ...scales.map(([key, value, spell = (plain) => plain]) => {
      const closed = [value.map(spell), ascending(value).map((pair) => pair.map(spell))];
      const open = [value.map((low) => [spell(low), "-"]), value.map((high) => ["-", spell(high)])];
      return keyed(key, fc.oneof(...closed, ...(openEnds ? open : [])));
    }),
  );
}

function ramp(scales: Scale[]): Json {
  return fc.oneof(
    ...scales.map(([key, value, spell = (plain) => plain]) =>
      distinct(value).map((pair) => ({ [key]: pair.map(spell), ramp: true })),
    ),
  );
}

const words = merged(
  sometimes(keyed("name", awkwardText)),
  sometimes(keyed("notes", awkwardText)),
  sometimes(keyed("intensity", fc.constantFrom(...ROLES))),
);
const stepList = (step: Json): Json =>
  keyed("steps", nested(step, (repeat, steps) => ({ repeat, steps })).filter(fitsInADay));

/** A timed power ride in the `steps` form, with an FTP and closed ranges: every format can hold it. */
export const powerStepsSpec: Json = merged(
  fc.constant({ sport: "cycling" }),
  keyed("name", awkwardText),
  keyed("ftp", ftp),
  stepList(
    merged(words, timed("goal_s"), fc.oneof(range(POWER, false), ramp(POWER)), sometimes(range(CADENCE, false))),
  ),
);

const anyEnd = fc.oneof(
  { weight: 5, arbitrary: timed("goal_s") },
  { weight: 2, arbitrary: keyed("goal_meters", int(25, 5000)) },
  keyed(
    "goal_km",
    int(1, 200).map((tenths) => tenths / 10),
  ),
  keyed(
    "goal_miles",
    int(1, 40).map((quarters) => quarters / 4),
  ),
  keyed("goal_yards", int(25, 1000)),
  keyed("goal_calories", int(1, 900)),
  keyed("goal_reps", int(1, 50)),
  fc.oneof(keyed("until_hr_above", int(90, 195)), keyed("until_hr_below", int(50, 99).map(asPercent))),
  fc.oneof(keyed("until_watts_above", percent.map(asPercent)), keyed("until_watts_below", watts)),
  fc.constant({}),
);

const onEachMetric = [
  fc.oneof({ weight: 3, arbitrary: range(PACE, true) }, keyed("target_pace_zone", int(1, 10))),
  fc.oneof({ weight: 3, arbitrary: range(POWER, true) }, keyed("target_power_zone", int(1, 7))),
  fc.oneof({ weight: 3, arbitrary: range(HEART_RATE, true) }, keyed("target_hr_zone", int(1, 5))),
  fc.oneof({ weight: 3, arbitrary: range(CADENCE, true) }, keyed("target_cadence_zone", int(1, 10))),
];
const anyTargets = fc.subarray(onEachMetric, { maxLength: 2 }).chain((chosen) => merged(...chosen));
const anyRamp = merged(timed("goal_s"), ramp([...PACE, ...POWER, ...HEART_RATE]), sometimes(range(CADENCE, true)));
const anyEffort = merged(words, fc.oneof({ weight: 6, arbitrary: merged(anyEnd, anyTargets) }, anyRamp));

const swimDetails = merged(
  sometimes(keyed("stroke", fc.constantFrom(...STROKES))),
  sometimes(keyed("equipment", fc.constantFrom(...EQUIPMENT))),
);
const gymDetails = merged(
  sometimes(keyed("exercise", fc.constantFrom("Bench press", "BARBELL_BACK_SQUAT", "Sled drag"))),
  sometimes(
    keyed(
      "weight_kg",
      int(1, 400).map((halves) => halves / 2),
    ),
  ),
);

function ofSport(sport: string): Json {
  if (sport === "training") return stepList(merged(anyEffort, gymDetails));
  if (sport !== "swimming") return stepList(anyEffort);
  return merged(
    sometimes(keyed("pool_length_m", fc.constantFrom(25, 50, 22.86))),
    stepList(merged(anyEffort, swimDetails)),
  );
}

/** Anything that the `steps` form can say: every sport, end and target, with or without an FTP. */
export const stepsSpec: Json = merged(
  sometimes(keyed("name", awkwardText)),
  sometimes(keyed("notes", awkwardText)),
  sometimes(keyed("ftp", ftp)),
  fc.oneof(...SPORTS.map((sport) => merged(fc.constant({ sport }), ofSport(sport)))),
);
