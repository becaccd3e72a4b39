// Writing a week's targets. Intervals.icu refuses a PUT on one, so they are upserted, checked, and only then deleted.
import { addDays } from "../shared/dates.ts";
import { Failure } from "../shared/failure.ts";
import type { JsonObject } from "../shared/json.ts";
import type { IntervalsClient } from "./client.ts";
import { phaseOf } from "./compliance.ts";
import { midway } from "./errors.ts";
import { withTime } from "./local-time.ts";
import { dayOf, numberOf, pick, pickOrNull, withoutNulls } from "./records.ts";

const FIGURES = ["load_target", "time_target", "distance_target"];
const CONTENT = [...FIGURES, "name", "description"];
const KEPT = [...CONTENT, "color", "tags", "plan_athlete_id", "plan_folder_id", "plan_workout_id", "plan_applied"];
const PLACE = ["category", "type", "start_date_local", "end_date_local"];

interface Week {
  monday: string;
  targets: JsonObject[];
}

export async function readWeek(client: IntervalsClient, monday: string): Promise<Week> {
  const sunday = addDays(monday, 6);
  const listed = await client.events({ oldest: monday, newest: sunday }, ["TARGET"]);
  // The list also holds what merely overlaps the week.
  const targets = listed.filter(
    (event) => event.category === "TARGET" && dayOf(event) >= monday && dayOf(event) <= sunday,
  );
  return { monday, targets };
}

/** A whole target: what is not given is kept from the one it replaces, and the week keeps its phase name. */
export function targetEvent({ monday, targets }: Week, type: string, given: JsonObject): JsonObject {
  const earlier = targets.filter((target) => target.type === type);
  return {
    ...pick(earlier[0] ?? {}, KEPT),
    category: "TARGET",
    type,
    name: phaseOf([...earlier, ...targets]) ?? type,
    start_date_local: withTime(monday),
    end_date_local: withTime(addDays(monday, 7)),
    ...withoutNulls(given),
  };
}

export function targetRow(target: JsonObject): JsonObject {
  return { ...pickOrNull(target, ["id", "type", "load_target"]), ...pick(target, FIGURES) };
}

/** Puts `wanted` in the place of `replaced`. If any part fails, the week is put back as it was. */
export async function writeTargets(
  client: IntervalsClient,
  week: Week,
  wanted: JsonObject[],
  replaced: JsonObject[],
): Promise<{ written: JsonObject[]; deleted: unknown[] }> {
  try {
    const reply = wanted.length > 0 ? await client.upsertTargets(wanted) : [];
    const written = wanted.map((target) => storedAs(target, reply));
    const deleted = replaced.map(({ id }) => id).filter((id) => !written.some((target) => target.id === id));
    await client.deleteEvents(deleted);
    return { written, deleted };
  } catch (error) {
    const now = await restore(client, week);
    const details = { old_targets: week.targets.map(targetRow), targets_now: now?.map(targetRow) ?? null };
    throw midway(error, outcome(week.targets, now), details);
  }
}

function storedAs(target: JsonObject, reply: JsonObject[]): JsonObject {
  const stored = reply.find(({ type }) => type === target.type);
  const isKept = (figure: string): boolean =>
    Math.abs((numberOf(stored?.[figure]) ?? 0) - (numberOf(target[figure]) ?? 0)) < 1;
  if (stored && FIGURES.every(isKept)) return stored;
  throw new Failure("upstream", `Intervals.icu did not store the ${target.type} target as it was sent.`);
}

function isAmong(target: JsonObject, others: JsonObject[]): boolean {
  return others.some((other) =>
    ["type", ...CONTENT].every((field) => (other[field] ?? null) === (target[field] ?? null)),
  );
}

/** The week's targets once we have done what we can to undo a write, or null if they cannot be read. */
async function restore(client: IntervalsClient, { monday, targets: old }: Week): Promise<JsonObject[] | null> {
  const read = (): Promise<JsonObject[] | null> =>
    readWeek(client, monday).then(
      ({ targets }) => targets,
      () => null,
    );
  const now = await read();
  if (!now) return null;
  const lost = old.filter((target) => !isAmong(target, now));
  const added = now.filter(({ id }) => !old.some((target) => target.id === id));
  if (lost.length + added.length === 0) return now;
  const originals = lost.map((target) => {
    // An update leaves alone what it is not sent, so what the failed write added must be cleared by name.
    const filled = Object.keys(pick(now.find(({ id }) => id === target.id) ?? {}, CONTENT));
    return { ...pickOrNull(target, filled), ...pick(target, [...PLACE, ...KEPT]) };
  });
  const undo = async (): Promise<void> => {
    const back = originals.length > 0 ? await client.upsertTargets(originals) : [];
    await client.deleteEvents(added.map(({ id }) => id).filter((id) => !back.some((target) => target.id === id)));
  };
  // Whether or not it works, the second reading tells the caller how things stand.
  return undo().then(read, read);
}

function outcome(old: JsonObject[], now: JsonObject[] | null): string {
  if (!now) return "The write failed and the week could not be read back; old_targets lists what it held.";
  if (!old.every((target) => isAmong(target, now))) {
    return "The write failed midway and could not be undone; old_targets lists what the week held, and targets_now what it holds.";
  }
  return now.length === old.length
    ? "The new targets were not saved, and the week's old targets are still there, unchanged."
    : "The write failed midway; the week's old targets are still there, beside the new ones in targets_now.";
}
