import type { Reading } from "../formats/format.ts";
import { badInput } from "../shared/failure.ts";
import { quote } from "../shared/json.ts";
import type { IntervalsClient } from "./client.ts";
import { upstreamStatus } from "./errors.ts";
import { numberOf, textOf } from "./records.ts";
import { refuseStrava } from "./streams.ts";
import { workoutOfDoc } from "./workout-doc.ts";

const INSTEAD = "pass the workout as spec or spec_name";

/** The calendar workout that an activity is paired with. Its FTP is `ftp`, or else its own, or else the activity's. */
export async function pairedWorkout(client: IntervalsClient, activityId: string, ftp?: number): Promise<Reading> {
  const activity = await client.activity(activityId);
  refuseStrava(activity);
  const eventId = numberOf(activity.paired_event_id);
  if (!eventId) throw badInput(`Activity ${quote(activityId)} is not paired with a calendar workout; ${INSTEAD}.`);
  // A coach's key reads the activities of other athletes, whose events are on their own calendars.
  const owner = client.forAthlete(textOf(activity.icu_athlete_id) ?? undefined);
  const event = await owner.event(eventId).catch((error) => {
    throw upstreamStatus(error) === 404
      ? badInput(`The paired workout is no longer on the calendar; ${INSTEAD}.`)
      : error;
  });
  const reading = workoutOfDoc(event);
  if (!reading) throw badInput(`The paired workout ${quote(event.name)} has no steps; ${INSTEAD}.`);
  const workout = { ...reading.workout, ftp: ftp ?? reading.workout.ftp ?? (numberOf(activity.icu_ftp) || null) };
  return { ...reading, workout };
}
