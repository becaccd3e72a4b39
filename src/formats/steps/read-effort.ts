import { defined, isAbsent, type JsonObject } from "../../shared/json.ts";
import { Findings } from "../../workout/findings.ts";
import { guessRole } from "../../workout/guess-role.ts";
import { EQUIPMENT, METRICS, ROLES, STROKES, type Step, type Target } from "../../workout/model.ts";
import { readCues } from "../cues.ts";
import {
  expected,
  type Field,
  member,
  presentKeys,
  readChoice,
  readNumber,
  readText,
  refuse,
  refuseKey,
} from "./fields.ts";
import { readEnd } from "./read-end.ts";
import { metricOfKey, readTarget } from "./read-target.ts";
import { BOUNDS, CHARS, EFFORT_KEYS, END_KEYS, TARGET_KEYS } from "./vocabulary.ts";

export function readEffort(owner: Field, effort: JsonObject, inRepeat: boolean): Step {
  const endKeys = presentKeys(effort, END_KEYS);
  if (endKeys.length > 1) refuse(owner, `a step has one duration, but this has ${endKeys.join(" and ")}; keep one`);
  const [primaryKey] = rankedTargetKeys(owner, effort);
  const step: Step = { kind: "step", path: owner.path, role: "active", end: { kind: "lap" } };
  let pieces = 1;

  for (const key of Object.keys(effort)) {
    const field = member(owner, key, effort[key]);
    if (!EFFORT_KEYS.includes(key)) refuseKey(owner, key, EFFORT_KEYS);
    else if (isAbsent(field.value)) continue;
    else if (END_KEYS.includes(key)) step.end = readEnd(key, field) ?? step.end;
    else if (key === primaryKey) step.target = readTarget(key, field, effort.ramp === true);
    else if (TARGET_KEYS.includes(key)) step.secondary = notRamp(readTarget(key, field, false));
    else if (key === "ramp") checkRamp(field, primaryKey !== undefined, secondsOfEffort(effort));
    else if (key === "ramp_steps") pieces = readPieces(field, effort) ?? 1;
    else if (key === "cues") step.cues = readStepCues(owner, effort);
    else Object.assign(step, readDetail(key, field));
  }

  if (step.target?.kind === "ramp") step.target.pieces = pieces;
  if (isAbsent(effort.intensity)) step.role = guessRole(step.label, inRepeat);
  return defined(step);
}

function readDetail(key: string, field: Field): Partial<Step> {
  if (key === "name") return { label: readText(field, CHARS.stepName) };
  if (key === "notes") return { notes: readText(field, CHARS.stepNotes) };
  if (key === "intensity") return { role: readChoice(field, ROLES) };
  if (key === "stroke") return { stroke: readChoice(field, STROKES) };
  if (key === "equipment") return { equipment: readChoice(field, EQUIPMENT) };
  if (key === "exercise") return { exercise: readText(field, CHARS.exercise) };
  return { weightKg: readNumber(field, BOUNDS.weight) };
}

/** The step's target keys, the primary first. */
function rankedTargetKeys(owner: Field, effort: JsonObject): string[] {
  const keys = presentKeys(effort, TARGET_KEYS);
  const ranks = keys.map((key) => METRICS.indexOf(metricOfKey(key, effort[key])));
  const [first = 0, second] = ranks;
  if (keys.length > 2) refuse(owner, `a step has at most two targets, but this has ${keys.join(", ")}`);
  else if (first === second) refuse(owner, `${keys.join(" and ")} both set ${METRICS[first]}; keep one`);
  return second !== undefined && second < first ? keys.reverse() : keys;
}

function notRamp(target: Target | undefined): Step["secondary"] {
  return target?.kind === "ramp" ? undefined : target;
}

/**
 * The step's length, for keys that depend on it and may be written before it: null when time does not end the step.
 * A faulty length is reported at its own key, and is taken here as endless so that it causes no further errors.
 */
function secondsOfEffort(effort: JsonObject): number | null {
  const [key] = presentKeys(effort, ["goal_s", "goal_time"]);
  if (key === undefined) return null;
  const end = readEnd(key, { value: effort[key], path: "", errors: new Findings() });
  return end?.kind === "time" ? end.seconds : Number.POSITIVE_INFINITY;
}

function checkRamp(field: Field, hasTarget: boolean, seconds: number | null): void {
  if (typeof field.value !== "boolean") expected(field, "true or false, with [from, to] under the target's key");
  else if (field.value && !hasTarget) refuse(field, 'a ramp needs a target, such as "target_watts": ["50%", "75%"]');
  else if (field.value && seconds === null) refuse(field, "a ramp needs goal_s, since it is a line over time");
}

function readPieces(field: Field, effort: JsonObject): number | undefined {
  if (effort.ramp !== true) return refuse(field, 'applies only with "ramp": true');
  const max = Math.max(1, Math.floor(secondsOfEffort(effort) ?? Number.POSITIVE_INFINITY));
  return readNumber(field, { min: 1, max, whole: true });
}

function readStepCues(owner: Field, effort: JsonObject): Step["cues"] {
  return readCues(effort.cues, secondsOfEffort(effort), (reason) => refuse(owner, reason));
}
