import { badInput } from "../../shared/failure.ts";
import { defined, type JsonObject } from "../../shared/json.ts";
import { LIMITS } from "../../shared/limits.ts";
import { round } from "../../shared/units.ts";
import { type Lose, Losses } from "../../workout/findings.ts";
import { guessRole } from "../../workout/guess-role.ts";
import { type Item, METRICS, metricOf, type Sport, type Step, type Workout } from "../../workout/model.ts";
import { countEntries } from "../../workout/walk.ts";
import type { Written } from "../format.ts";
import { metricName } from "../metrics.ts";
import { BOUNDS, CHARS } from "./vocabulary.ts";
import { clockOrSeconds, endKeys, fitted, targetKeys } from "./write-values.ts";

/** Any workout as a valid `steps` spec. Refuses one with more entries than the form holds, rather than cut it short. */
export function writeSteps(workout: Workout): Written<JsonObject> {
  const { sport, ftp, poolLengthM } = workout;
  const items = withinRepeatLimit(workout.items);
  const entries = countEntries(items);
  if (entries > LIMITS.steps) {
    throw badInput(`This workout has ${entries} steps and repeats, and a steps spec holds ${LIMITS.steps}.`, [
      `steps: the limit is ${LIMITS.steps}; group what repeats, or split the workout in two`,
    ]);
  }
  const losses = new Losses();
  const lose: Lose = (reason) => losses.add("workout", reason);
  const body = defined({
    date: workout.date,
    name: cut(workout.name, CHARS.name, "name", lose),
    sport,
    sub_sport: workout.subSport,
    pool_length_m: poolLengthM ? round(fitted(poolLengthM, BOUNDS.poolLength, "the pool length", lose), 3) : undefined,
    ftp: ftp === null ? undefined : fitted(ftp, BOUNDS.ftp, "the FTP", lose),
    w_prime_j: workout.wPrimeJ,
    external_id: cut(workout.externalId, CHARS.externalId, "external id", lose),
    notes: cut(workout.description, CHARS.notes, "description", lose),
    steps: writeItems(items, false, sport, losses),
  });
  const { author, filename, ftpSource, band } = workout;
  const unheld = defined({ author, "file name": filename, "FTP's source": ftpSource });
  for (const subject of Object.keys(unheld)) lose(`the ${subject} is left out, since a steps spec has no key for it`);
  if (band !== undefined)
    lose("a steps spec sets no target band, so a device gets the usual one around a single number");
  return { body, warnings: losses.list() };
}

/** A repeat with too high a count becomes several in a row. */
function withinRepeatLimit(items: Item[]): Item[] {
  const { max } = BOUNDS.repeat;
  return items.flatMap((item): Item[] => {
    if (item.kind === "step") return [item];
    const inner = withinRepeatLimit(item.items);
    return Array.from({ length: Math.ceil(item.count / max) }, (_, part) => ({
      ...item,
      count: Math.min(max, item.count - part * max),
      items: inner,
    }));
  });
}

function writeItems(items: Item[], inRepeat: boolean, sport: Sport, losses: Losses): JsonObject[] {
  return items.map((item) =>
    item.kind === "repeat"
      ? { repeat: item.count, steps: writeItems(item.items, true, sport, losses) }
      : writeStep(item, inRepeat, sport, (reason) => losses.add(item.path, reason)),
  );
}

function writeStep(step: Step, inRepeat: boolean, sport: Sport, lose: Lose): JsonObject {
  const { name, notes } = nameAndNotes(step, lose);
  const goesWithoutSaying = step.role === guessRole(undefined, inRepeat) && step.role === guessRole(name, inRepeat);
  const { weightKg, cues } = step;
  const heading = defined({ name, intensity: goesWithoutSaying ? undefined : step.role });
  const effort = Object.assign(heading, endKeys(step.end, lose), ...bothTargets(step, sport, lose));
  const details = defined({
    stroke: step.stroke,
    equipment: step.equipment,
    exercise: cut(step.exercise, CHARS.exercise, "exercise", lose),
    weight_kg: weightKg === undefined ? undefined : round(fitted(weightKg, BOUNDS.weight, "the weight", lose), 3),
    notes,
    cues: cues?.length
      ? cues.map(({ at, text }) => ({ at: clockOrSeconds(at), text: cut(text, LIMITS.messageChars, "cue", lose) }))
      : undefined,
  });
  return Object.assign(effort, details);
}

/** A label too long for a name is kept in the notes. */
function nameAndNotes({ label, notes }: Step, lose: Lose): { name?: string; notes?: string } {
  if (label === undefined || [...label].length <= CHARS.stepName) {
    return { name: label, notes: cut(notes, CHARS.stepNotes, "step's text", lose) };
  }
  return { notes: cut(notes === undefined ? label : `${label} | ${notes}`, CHARS.stepNotes, "step's text", lose) };
}

/** The keys of each target, the primary first. */
function bothTargets({ target, secondary }: Step, sport: Sport, lose: Lose): JsonObject[] {
  const second = secondary ? targetKeys(secondary, sport, lose) : {};
  if (!target) return [second];
  if (!secondary || METRICS.indexOf(metricOf(target)) < METRICS.indexOf(metricOf(secondary))) {
    return [targetKeys(target, sport, lose), second];
  }
  const [promoted, demoted] = [secondary, target].map((each) => metricName(metricOf(each)));
  lose(`${promoted} becomes the primary target and ${demoted} the secondary`);
  if (target.kind !== "ramp") return [second, targetKeys(target, sport, lose)];
  lose("only the primary target can ramp, so the ramp became a range");
  const [low, high] = [Math.min(target.from, target.to), Math.max(target.from, target.to)];
  return [second, targetKeys({ ...target, kind: "range", low, high }, sport, lose)];
}

function cut(text: string | undefined, mostChars: number, subject: string, lose: Lose): string | undefined {
  if (text === undefined || text.length <= mostChars) return text;
  const characters = [...text];
  if (characters.length > mostChars) lose(`the ${subject} is cut to ${mostChars} characters`);
  return characters.slice(0, mostChars).join("").trimEnd();
}
