// The `blocks` form as it is taught to a model. A test holds these to the keys that the reader accepts.
import type { JsonObject } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";
import { FTP_SOURCES } from "../../workout/model.ts";
import { BAND_MODES, BLOCK_ROLES, BLOCK_TYPES, MAX_BAND_PERCENT } from "./keys.ts";

export const BLOCKS_EXAMPLE =
  '{"name":"3x10","ftp":250,"blocks":[{"type":"ramp","duration":"10m","from_pct":50,"to_pct":75},' +
  '{"type":"repeat","count":3,"blocks":[{"type":"steady","duration":"10m","power_pct":91},' +
  '{"type":"steady","duration":"5m","power_w":140,"role":"recovery"}]},{"type":"free","duration":"5m"}]}';

export const BLOCKS_GRAMMAR =
  `A ride: ${BLOCKS_EXAMPLE}. ftp is the rider's, in watts: never guess it (null if unknown). ` +
  'duration: seconds, "M:SS" or "1h30m". _pct is % of FTP (91, not 0.91), _w is watts; power and cadence may be ' +
  `[low,high]. Optional on a block: cadence, role (${BLOCK_ROLES.join("|")}), message, cues:[{at,text}].`;

export const BLOCKS_NOTES = [
  "Ask for the rider's FTP; never guess it. With ftp null, a spec renders only to formats in its own unit.",
  "The key alone decides the unit: power_pct 91 is 91% of FTP, and power_w 232 is watts.",
  'A duration of two parts is minutes and seconds: "90:00" is an hour and a half.',
  "Power outside 20-200% of FTP is an error, except zero and sprints of 30 s or less. allow_extreme_power permits it.",
  "Without a role, the first block is the warm-up, the last the cool-down and the rest intervals. Mark recoveries.",
  "A repeat has no duration. Its last block is ridden every time, and repeats nest three deep.",
  "Garmin and FIT have no ramps: a ramp becomes one range, or ramp_steps ranges in a row.",
  "hr_note is text only. For heart-rate targets, distances or lap-button ends, write steps instead of blocks.",
  "MyWhoosh names the workout after the file, and rides percentages of the FTP in its own profile.",
];

const text = (maxLength: number, description: string): JsonObject => ({ type: "string", maxLength, description });
const number = (description: string): JsonObject => ({ type: "number", minimum: 0, description });
const numberOrPair = (description: string): JsonObject => ({
  type: ["number", "array"],
  items: { type: "number", minimum: 0 },
  minItems: 2,
  maxItems: 2,
  description: `${description}: one number, or [low, high].`,
});
const time = (description: string): JsonObject => ({
  type: ["integer", "string"],
  description: `${description}: seconds, "M:SS", "H:MM:SS", "10m", "1h30m" or "45s".`,
});
const oneUnitOf = (stem: string): JsonObject => ({
  oneOf: [{ required: [`${stem}_pct`] }, { required: [`${stem}_w`] }],
});
const ofType = (type: string): JsonObject => ({ properties: { type: { const: type } } });

const BLOCK_PROPERTIES: JsonObject = {
  type: { enum: BLOCK_TYPES },
  duration: time("Length"),
  power_pct: numberOrPair("Steady power in percent of FTP"),
  power_w: numberOrPair("Steady power in watts"),
  from_pct: number("Where a ramp starts, in percent of FTP."),
  from_w: number("Where a ramp starts, in watts."),
  to_pct: number("Where a ramp ends, in percent of FTP."),
  to_w: number("Where a ramp ends, in watts."),
  ramp_steps: { type: "integer", minimum: 1, description: "How many steps stand in for a ramp on Garmin and in FIT." },
  cadence: numberOrPair("Revolutions a minute"),
  role: { enum: BLOCK_ROLES },
  message: text(LIMITS.messageChars, "Shown early in the block."),
  hr_note: text(LIMITS.messageChars, "Shown after the message. Never a target."),
  cues: {
    type: "array",
    items: {
      type: "object",
      required: ["at", "text"],
      properties: { at: time("Time into the block"), text: text(LIMITS.messageChars, "The message.") },
    },
  },
  count: { type: "integer", minimum: 1, description: "How many times a repeat is ridden." },
  comment: { description: "Ignored." },
};

/** Each level is written out, because clients handle `$ref` badly. Only the outermost repeats the descriptions. */
function blockList(depth: number): JsonObject {
  const shapes = [
    { ...ofType("steady"), required: ["duration"], ...oneUnitOf("power") },
    { ...ofType("ramp"), required: ["duration"], allOf: [oneUnitOf("from"), oneUnitOf("to")] },
    { ...ofType("free"), required: ["duration"] },
  ];
  const canNest = depth < LIMITS.repeatDepth;
  return {
    type: "array",
    minItems: 1,
    items: {
      type: "object",
      required: ["type"],
      properties: { ...(depth === 0 && BLOCK_PROPERTIES), ...(canNest && { blocks: blockList(depth + 1) }) },
      anyOf: canNest ? [...shapes, { ...ofType("repeat"), required: ["count", "blocks"] }] : shapes,
    },
  };
}

export const BLOCKS_SCHEMA: JsonObject = {
  title: "A ride, in blocks",
  type: "object",
  required: ["name", "ftp", "blocks"],
  properties: {
    name: text(LIMITS.nameChars, "The title."),
    ftp: { type: ["number", "null"], exclusiveMinimum: 0, description: "Watts, or null if unknown." },
    blocks: blockList(0),
    description: text(LIMITS.descriptionChars, "Goes into every format that has one."),
    author: text(LIMITS.nameChars, "Goes into the .zwo."),
    filename: text(LIMITS.nameChars, "The stem of the file name; by default, the name."),
    garmin_target_band_pct: {
      ...number("Half-width of a device's band around one number, in percent of it; 2 by default."),
      maximum: MAX_BAND_PERCENT,
    },
    garmin_bands: { enum: BAND_MODES, description: "by_role gives intervals 2% and easier roles 5%." },
    allow_extreme_power: { type: "boolean", description: "Permits power outside 20-200% of FTP." },
    w_prime_j: number("The rider's W′ in joules; 20000 by default."),
    ftp_source: { enum: FTP_SOURCES },
    ftp_date: text(LIMITS.nameChars, "When the FTP was set. Shown only with ftp_source."),
    comment: { description: "Ignored." },
  },
};
