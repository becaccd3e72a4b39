// Workout text holds no FTP, so its percentages are of the one that Intervals.icu has.
import type { JsonObject } from "../shared/json.ts";
import { targetOn, type Workout } from "../workout/model.ts";
import { writtenSteps } from "../workout/walk.ts";
import type { IntervalsClient } from "./client.ts";
import { orWarn } from "./errors.ts";
import { numberOf } from "./records.ts";
import { settingsFor } from "./sports.ts";

function followsFtp({ ftp, items }: Workout): boolean {
  const powers = writtenSteps(items).map((step) => targetOn(step, "power"));
  return ftp !== null && powers.some((power) => power && power.kind !== "zone" && power.unit === "percent_ftp");
}

/** What `ftpWarnings` needs, fetched only if it will be used. */
export async function ftpSettings(
  client: IntervalsClient,
  workouts: Workout[],
  warnings: string[],
): Promise<JsonObject[]> {
  if (!workouts.some(followsFtp)) return [];
  const lacking = "ftp: percentages will follow the FTP on Intervals.icu, which could not be compared with the spec's";
  return (await orWarn(client.sportSettings(), warnings, lacking)) ?? [];
}

export function ftpWarnings(workout: Workout, event: JsonObject, sportSettings: JsonObject[]): string[] {
  const settings = settingsFor(sportSettings, `${event.type}`);
  const theirs = (event.indoor === true && numberOf(settings?.indoor_ftp)) || numberOf(settings?.ftp);
  if (!theirs || theirs === workout.ftp || !followsFtp(workout)) return [];
  return [`ftp: percentages will follow the FTP on Intervals.icu, ${theirs} W, and not the spec's ${workout.ftp} W`];
}
