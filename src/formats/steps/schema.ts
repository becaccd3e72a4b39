// The `steps` form as told to an author: a JSON Schema, notes, and a grammar short enough for a tool's description.
import type { JsonObject } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";
import { EQUIPMENT, METRICS, ROLES, SPORTS, STROKES, SUB_SPORTS } from "../../workout/model.ts";
import { ZONE_COUNT } from "../metrics.ts";
import { BOUNDS, type Bounds, CHARS, DISTANCE_KEY, MOST_TAGS, PACE_KEY, ZONE_KEY } from "./vocabulary.ts";

const text = (maxLength: number): JsonObject => ({ type: "string", maxLength });
const choice = (options: readonly string[]): JsonObject => ({ type: "string", enum: options });
const number = ({ min, max, whole }: Bounds): JsonObject => ({
  type: whole ? "integer" : "number",
  minimum: min,
  maximum: max,
});
const value = (description: string): JsonObject => ({ type: ["number", "string"], description });
const range = (description: string): JsonObject => ({
  type: ["number", "string", "array"],
  items: { type: ["number", "string", "null"] },
  minItems: 1,
  maxItems: 2,
  description: `One value or [easiest, hardest], with "-" for an open end: ${description}`,
});
const zone = (count: number): JsonObject => ({ type: ["integer", "object"], minimum: 1, maximum: count });

const TIME = 'Seconds, "mm:ss" or "hh:mm:ss"';
const POWER = 'watts, or "95%" of FTP';
const HEART_RATE = 'bpm, or "80%" of maximum';

const EFFORT = {
  type: "object",
  description: "At most one goal_ or until_ key (none: the lap button ends it), and two targets on different metrics.",
  additionalProperties: false,
  properties: {
    name: text(CHARS.stepName),
    notes: text(CHARS.stepNotes),
    intensity: choice(ROLES),
    goal_s: value(TIME),
    goal_time: value("The same as goal_s"),
    ...Object.fromEntries(Object.values(DISTANCE_KEY).map((key) => [key, { type: "number", exclusiveMinimum: 0 }])),
    goal_calories: number(BOUNDS.calories),
    goal_reps: number(BOUNDS.reps),
    until_hr_above: value(HEART_RATE),
    until_hr_below: value(HEART_RATE),
    until_watts_above: value(POWER),
    until_watts_below: value(POWER),
    ...Object.fromEntries(Object.entries(PACE_KEY).map(([unit, key]) => [key, range(`"mm:ss" per ${unit}`)])),
    target_pace: range('"95%" of threshold pace, or a pace with its unit such as "4:30/km"'),
    target_speed_kmh: range("kilometres an hour"),
    target_speed_mph: range("miles an hour"),
    target_watts: range(POWER),
    target_heart_rate: range(`${HEART_RATE}, or "95% LTHR"`),
    target_cadence: range("revolutions, steps or strokes a minute"),
    ...Object.fromEntries(METRICS.map((metric) => [ZONE_KEY[metric], zone(ZONE_COUNT[metric])])),
    target_zone: { ...zone(ZONE_COUNT.heart_rate), description: 'A heart-rate zone, or {"type": "power", "zone": 3}' },
    ramp: { type: "boolean", description: "Reads the primary target as [from, to] over goal_s. It may fall." },
    ramp_steps: { type: "integer", minimum: 1, description: "Flat pieces that stand in for the ramp on a watch" },
    cues: {
      type: "array",
      items: {
        type: "object",
        required: ["at", "text"],
        properties: { at: value(`${TIME} from the step's start`), text: text(LIMITS.messageChars) },
      },
    },
    stroke: choice(STROKES),
    equipment: choice(EQUIPMENT),
    exercise: text(CHARS.exercise),
    weight_kg: number(BOUNDS.weight),
  },
};

const STEP_LIST = {
  type: "array",
  minItems: 1,
  items: { anyOf: [{ $ref: "#/$defs/effort" }, { $ref: "#/$defs/repeat" }] },
};

const REPEAT = {
  type: "object",
  additionalProperties: false,
  required: ["steps"],
  anyOf: [{ required: ["repeat"] }, { required: ["times"] }],
  properties: {
    repeat: number(BOUNDS.repeat),
    times: { ...number(BOUNDS.repeat), description: "The same as repeat" },
    steps: STEP_LIST,
    type: { const: "repeat" },
    name: { type: "string", description: "Reaches no file" },
    notes: { type: "string", description: "Reaches no file" },
  },
};

export const STEPS_SCHEMA: JsonObject = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "Workout in the steps form",
  type: "object",
  additionalProperties: false,
  required: ["steps"],
  properties: {
    date: { type: "string", format: "date", description: "Required in the plan only" },
    name: text(CHARS.name),
    sport: { ...choice(SPORTS), default: "running" },
    sub_sport: choice(SUB_SPORTS),
    notes: text(CHARS.notes),
    ftp: { ...number(BOUNDS.ftp), type: ["number", "null"], description: "Watts. Never assumed." },
    w_prime_j: { ...number(BOUNDS.wPrime), description: "W′ in joules; 20000 by default" },
    pool_length_m: { ...number(BOUNDS.poolLength), description: "25 yards is 22.86" },
    external_id: { ...text(CHARS.externalId), description: "In the plan, a repeated one updates that entry" },
    tags: { type: "array", maxItems: MOST_TAGS, items: text(CHARS.tag) },
    steps: STEP_LIST,
  },
  $defs: { effort: EFFORT, repeat: REPEAT },
};

export const STEPS_NOTES: string[] = [
  "Use steps for any sport but a timed power ride. The sport defaults to running, so state it.",
  "A step with no goal_ or until_ key lasts until the lap button.",
  'A number is watts or bpm; a percentage is a string, such as "95%". Both ends of a range take the same unit.',
  'A range is [easiest, hardest] and "-" leaves an end open: ["5:10", "-"] is 5:10 or quicker, ["-", "6:30"] is 6:30 or slower. Two closed paces may come in either order.',
  "A step takes two targets on different metrics. The primary is the first of pace, power, heart rate and cadence; older devices show only that one.",
  '"ramp": true reads the primary target as [from, to], which may fall. Without it a range is a band to stay within.',
  "The device resolves a zone from its own settings.",
  "Without intensity, it is guessed from the step's name (warm, cool, recovery, float, rest, walk, fast, hard).",
  `Repeats nest ${LIMITS.repeatDepth} deep. A workout holds ${LIMITS.steps} steps and repeats as written, and most watches ${LIMITS.deviceSteps}.`,
  "Swims take pool_length_m, and stroke and equipment on a step. A rest is a step of its own.",
  "Strength: sport training, sub_sport strength_training; a set is a repeat of {exercise, goal_reps, weight_kg} and a rest.",
  "An exercise that we do not know stays text. To name any in Garmin's catalogue, write CATEGORY/EXERCISE_NAME.",
];

export const STEPS_GRAMMAR =
  "steps form: {sport:running|cycling|swimming|walking|hiking|rowing|training|generic,name?,notes?,sub_sport?,ftp?," +
  "pool_length_m?,steps:[step|{repeat:n,steps}]}. step: {name?,notes?,intensity?:warmup|active|interval|rest|recovery|" +
  'cooldown}, one end (none=lap button): goal_s(90|"1:30"), goal_meters|km|miles|yards|calories|reps, ' +
  "until_hr|watts_above|below; up to 2 targets: " +
  'target_pace_km|miles|100m|100yd|500m("4:30"), target_pace("95%"), target_speed_kmh|mph, target_watts(250|"95%"), ' +
  'target_heart_rate(150|"80%"|"95% LTHR"), target_cadence, each a value or [easiest,hardest] with "-" for open; ' +
  "target_hr|power|pace|cadence_zone(n). Also ramp:true (target is [from,to]), cues:[{at,text}], " +
  "stroke:freestyle|backstroke|breaststroke|butterfly|drill|mixed|im, equipment, exercise, weight_kg.";
