// Our plan to the Intervals.icu calendar. An event is ours only if its `external_id` names this user and an entry.
import * as z from "zod";
import { requireSpec } from "../../formats/spec.ts";
import type { IntervalsClient } from "../../intervals/client.ts";
import { midway } from "../../intervals/errors.ts";
import { isCompleted, MOVED_DAYS, withPairings } from "../../intervals/events.ts";
import { withTime } from "../../intervals/local-time.ts";
import { dayOf, textOf } from "../../intervals/records.ts";
import { typeOfWorkout } from "../../intervals/sports.ts";
import {
  deliveryWarnings,
  followsFtp,
  ftpWarnings,
  isIndoor,
  textOfWorkout,
  verdictOn,
  type WorkoutText,
} from "../../intervals/workout-text.ts";
import { addDays } from "../../shared/dates.ts";
import { Failure } from "../../shared/failure.ts";
import type { JsonObject } from "../../shared/json.ts";
import { PRODUCT } from "../../shared/product.ts";
import {
  type DateRange,
  type Deletion,
  listDeletions,
  listEntries,
  type PlanEntry,
  planWindow,
} from "../../store/plan.ts";
import type { Workout } from "../../workout/model.ts";
import { accountOf } from "../context.ts";
import { athleteTool, localDay, refuse } from "./define.ts";
import { clip, eventLine, fewWarnings, fitting } from "./results.ts";

const CHARS = { workouts: 42_000, removals: 6000, findings: 350 };

interface Line extends JsonObject {
  status: "created" | "updated" | "completed" | "skipped";
  verified?: boolean;
}

interface Draft {
  line: Line;
  /** Absent when the entry is not to be sent. */
  write?: { event: JsonObject; sent: WorkoutText; workout: Workout };
}

/** Our events by the id of their entry, whichever address of this deployment they were synced through. */
async function syncedEvents(
  client: IntervalsClient,
  userId: string,
  dates: string[],
): Promise<Map<string, JsonObject>> {
  const sorted = dates.toSorted();
  const range = { oldest: addDays(`${sorted[0]}`, -MOVED_DAYS), newest: addDays(`${sorted.at(-1)}`, MOVED_DAYS) };
  const partsOf = ({ external_id }: JsonObject): string[] => textOf(external_id)?.split(":") ?? [];
  const ours = (await client.events(range)).filter(
    (event) => partsOf(event)[0] === PRODUCT.name && partsOf(event).at(-2) === userId,
  );
  return new Map((await withPairings(client, ours)).map((event) => [`${partsOf(event).at(-1)}`, event]));
}

function draftOf({ id, date, spec, tags }: PlanEntry, externalId: string, earlier: JsonObject | undefined): Draft {
  const known = { date, id, event_id: earlier?.id };
  if (earlier && isCompleted(earlier)) return { line: { ...known, name: clip(earlier.name, 80), status: "completed" } };
  try {
    const { workout } = requireSpec(spec);
    const type = typeOfWorkout(workout);
    const sent = textOfWorkout(workout, type);
    const event = {
      // The athlete may have made it a race, or given it a time of day.
      category: earlier?.category ?? "WORKOUT",
      start_date_local: earlier && dayOf(earlier) === date ? earlier.start_date_local : withTime(date),
      external_id: earlier?.external_id ?? externalId,
      name: workout.name,
      type,
      description: sent.text,
      indoor: isIndoor(workout),
      tags: tags.length > 0 || earlier?.tags ? tags : undefined,
    };
    const line: Line = { ...known, name: clip(workout.name, 80), status: earlier ? "updated" : "created" };
    return { line, write: { event, sent, workout } };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { line: { ...known, status: "skipped", verified: false, differences: [error.message] } };
  }
}

/** Sends the drafts in one request, and gives each one's line with its verdict. */
async function send(client: IntervalsClient, drafts: Draft[]): Promise<Line[]> {
  const writes = drafts.flatMap(({ write }) => write ?? []);
  const settings = writes.some(({ workout }) => followsFtp(workout)) ? await client.sportSettings() : [];
  const reply = writes.length > 0 ? await client.upsertEvents(writes.map(({ event }) => event)) : [];
  const stored = new Map(reply.map((event) => [event.external_id, event]));
  return drafts.map(({ line, write }) => {
    if (!write) return line;
    const event = stored.get(write.event.external_id);
    if (!event) return { ...line, verified: false, differences: ["Intervals.icu did not return this workout"] };
    const { verified, differences } = verdictOn(event, write.sent);
    const warnings = [
      ...deliveryWarnings(event),
      ...ftpWarnings(write.workout, event, settings),
      ...write.sent.warnings,
    ];
    return {
      ...line,
      event_id: event.id,
      verified: verified === true,
      ...(differences.length > 0 && { differences: fewWarnings(differences, CHARS.findings) }),
      ...(warnings.length > 0 && { warnings: fewWarnings(warnings, CHARS.findings) }),
    };
  });
}

/** The events of deleted entries: those to remove, and those to keep, with the reason. */
function orphansOf(
  deletions: Deletion[],
  synced: Map<string, JsonObject>,
  prefix: string,
  given: Partial<DateRange>,
): Record<"doomed" | "kept", JsonObject[]> {
  const isInRange = (date: string): boolean => date >= (given.from ?? date) && date <= (given.to ?? date);
  const orphans = { doomed: [] as JsonObject[], kept: [] as JsonObject[] };
  for (const { id, date } of deletions) {
    const event = synced.get(id);
    if (!event || !(isInRange(date) || isInRange(dayOf(event)))) continue;
    const reason =
      (isCompleted(event) && "it was completed") ||
      (event.category !== "WORKOUT" && "it is no longer a workout") ||
      (event.external_id !== prefix + id && "it was synced from another address");
    if (reason) orphans.kept.push({ ...eventLine(event), reason });
    else orphans.doomed.push(eventLine(event));
  }
  return orphans;
}

export const syncPlan = athleteTool({
  name: "sync_plan",
  title: "Send the plan to Intervals.icu",
  description:
    "Copy the plan (list_workouts), or its dates from and to, to the Intervals.icu calendar and verify each workout. " +
    "Safe to repeat. Removes only its own events for entries since deleted, and never touches a completed one. " +
    "preview: true writes nothing.",
  effect: "overwrites",
  input: { from: localDay.optional(), to: localDay.optional(), preview: z.boolean().optional() },
  async run({ preview, ...given }, { client, context }) {
    if (given.from && given.to && given.from > given.to) throw refuse(`from: must not be after to, ${given.to}`);
    const { db, user } = accountOf(context);
    const window = planWindow(context.settings, context.now);
    const range = { from: given.from ?? window.from, to: given.to ?? window.to };
    const [entries, deletions] = await Promise.all([listEntries(db, user.id, range), listDeletions(db, user.id)]);
    const dates = [window.from, window.to, ...[...entries, ...deletions].map(({ date }) => date)];
    const synced = await syncedEvents(client, user.id, dates);

    const prefix = `${PRODUCT.name}:${context.origin ? new URL(context.origin).hostname : "local"}:${user.id}:`;
    const drafts = entries.map((entry) => draftOf(entry, prefix + entry.id, synced.get(entry.id)));
    const { doomed, kept } = orphansOf(deletions, synced, prefix, given);
    const lines = preview ? drafts.map(({ line }) => line) : await send(client, drafts);
    const workouts = fitting(lines, (line) => line, CHARS.workouts);
    const report = {
      ...(preview ? { preview } : { verified: lines.every(({ verified }) => verified !== false) }),
      ...range,
      workouts,
      ...(workouts.length < lines.length && {
        note: `${lines.length - workouts.length} more are not listed; sync fewer days to see them.`,
      }),
      kept: fitting(kept, (event) => event, CHARS.removals),
    };
    const removals = fitting(doomed, (event) => event, CHARS.removals);
    if (preview) return { ...report, would_remove: removals };
    await client.deleteEvents(doomed.map(({ id }) => id)).catch((error) => {
      throw midway(
        error,
        "The workouts were sent, but the events of deleted entries were not removed; sync again.",
        report,
      );
    });
    return { ...report, removed_count: doomed.length, removed: removals };
  },
});
