import { isNumber, isObject, quote } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";
import { parseSeconds } from "../../shared/units.ts";
import type { Item, RangeTarget, Repeat, Role, Step } from "../../workout/model.ts";
import { readCues } from "../cues.ts";
import { Fields, type Report } from "./fields.ts";
import { BLOCK_KEYS, BLOCK_ROLES, BLOCK_TYPES, type BlockType } from "./keys.ts";
import { type PowerRules, readRampPower, readSteadyPower } from "./power.ts";
import { doubtAboutRole, roleByPosition } from "./roles.ts";

type BlockRules = PowerRules & Report;

const MOST_RPM = 500;

/** The `blocks` key of the spec (depth 0) or of a repeat. Blocks with errors may be missing from the result. */
export function readBlockList(parent: Fields, depth: number, rules: BlockRules): Item[] {
  const list = parent.values.blocks;
  if (!Array.isArray(list) || list.length === 0) {
    parent.fail(
      'blocks must be a list of one or more, such as [{"type": "steady", "duration": "10m", "power_pct": 65}]',
    );
    return [];
  }
  const prefix = depth === 0 ? "blocks" : `${parent.path}.blocks`;
  const items: Item[] = [];
  for (let index = 0; index < list.length; index++) {
    const value: unknown = list[index];
    const path = `${prefix}[${index}]`;
    if (!isObject(value)) {
      rules.errors.add(path, `a block must be an object with a type and a duration, not ${quote(value)}`);
      continue;
    }
    const block = new Fields(value, path, rules);
    const type = readType(block);
    if (!type) continue;
    const usualRole = depth === 0 ? roleByPosition(index, list.length) : "interval";
    const item =
      type === "repeat" ? readRepeat(block, depth, rules) : readStep(block, type, usualRole, list.length === 1, rules);
    if (item) items.push(item);
  }
  return items;
}

function readType(block: Fields): BlockType | undefined {
  const written = block.values.type;
  if (!block.has("type") || (typeof written === "string" && written.trim() === "")) {
    return block.fail(`type is required: one of ${BLOCK_TYPES.join(", ")}`);
  }
  const type = block.choice("type", BLOCK_TYPES);
  if (type) block.warnOfStrayKeys(BLOCK_KEYS[type], (key) => explainMisplaced(key, type));
  return type;
}

function explainMisplaced(key: string, type: BlockType): string | undefined {
  if (type === "repeat" && key === "duration")
    return "duration is ignored on a repeat: its blocks and count determine it";
  const homes = BLOCK_TYPES.filter((other) => BLOCK_KEYS[other].has(key));
  return homes.length > 0 ? `${key} is ignored on a ${type} block; it belongs on ${homes.join(", ")}` : undefined;
}

function readRepeat(block: Fields, depth: number, rules: BlockRules): Repeat | undefined {
  if (!block.has("count")) return block.fail("count is required on a repeat: how many times to ride its blocks");
  const count = block.number(
    "count",
    `a whole number from 1 to the limit of ${LIMITS.expandedSteps}`,
    (value) => Number.isInteger(value) && value >= 1 && value <= LIMITS.expandedSteps,
  );
  if (count === undefined) return undefined;
  if (depth >= LIMITS.repeatDepth) {
    return block.fail(`repeats nest at most ${LIMITS.repeatDepth} deep; write this repeat's blocks out`);
  }
  if (count === 1) block.warn("count is 1, so this repeat is ridden once");
  if (depth > 0) block.warn("this repeat is nested in another; formats that cannot nest get the outer one written out");
  return { kind: "repeat", path: block.path, count, items: readBlockList(block, depth + 1, rules) };
}

function readStep(
  block: Fields,
  type: BlockType,
  usualRole: Role,
  isAlone: boolean,
  rules: BlockRules,
): Step | undefined {
  const seconds = readDuration(block);
  if (seconds === undefined) return undefined;
  const role = block.choice("role", BLOCK_ROLES);
  const readTarget = type === "steady" ? readSteadyPower : readRampPower;
  const step: Step = {
    kind: "step",
    path: block.path,
    role: role ?? usualRole,
    end: { kind: "time", seconds },
    target: type === "free" ? undefined : readTarget(block, seconds, rules),
    secondary: readCadence(block),
    label: block.text("message", LIMITS.messageChars),
    notes: block.text("hr_note", LIMITS.messageChars),
    cues: readCues(block.values.cues, seconds, (reason) => block.fail(reason)),
  };
  const doubt = role ? null : doubtAboutRole(step, isAlone, rules.ftp);
  if (doubt) {
    block.warn(
      `role is taken to be ${step.role} from the block's position, but ${doubt}; set role, such as "interval"`,
    );
  }
  return step;
}

function readDuration(block: Fields): number | undefined {
  const written = block.values.duration;
  const forms = 'seconds (600), "M:SS", "H:MM:SS" or units ("10m", "1h30m", "45s")';
  if (!block.has("duration")) return block.fail(`duration is required: give ${forms}`);
  const seconds = typeof written === "string" ? parseSeconds(written.trim()) : written;
  if (!isNumber(seconds)) return block.fail(`duration ${quote(written)} is not a time: give ${forms}`);
  if (seconds <= 0) return block.fail(`duration must be above zero, not ${quote(written)}`);
  if (!Number.isInteger(seconds)) return block.fail(`duration ${quote(written)} must be a whole number of seconds`);
  if (seconds > LIMITS.workoutSeconds) return block.fail(`duration ${quote(written)} is over the limit of 24 hours`);
  return seconds;
}

function readCadence(block: Fields): RangeTarget | undefined {
  const pair = block.pair("cadence");
  if (!pair) return undefined;
  if (pair[0] < 0 || pair[1] > MOST_RPM) {
    return block.fail(`cadence must be from 0 to ${MOST_RPM} rpm, not ${quote(block.values.cadence)}`);
  }
  const low = Math.round(pair[0]);
  const high = Math.round(pair[1]);
  if (low < 30 || high > 150) block.warn(`cadence ${quote(block.values.cadence)} is outside the usual 30-150 rpm`);
  return { kind: "range", unit: "rpm", low, high };
}
