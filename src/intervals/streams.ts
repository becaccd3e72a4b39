// An activity's streams as Intervals.icu sends them, put on elapsed seconds.

import { badInput } from "../shared/failure.ts";
import { type JsonObject, quote } from "../shared/json.ts";
import type { Series } from "../signals/series.ts";
import { layOut, type Timeline, timelineOf } from "../signals/timeline.ts";
import { isStravaStub } from "./activities.ts";
import type { IntervalsClient } from "./client.ts";
import { upstreamStatus } from "./errors.ts";
import { listOf } from "./records.ts";

/** These jump from one sample to the next, so a line between two sparse samples would show efforts never made. */
const HELD_STREAMS = new Set(["watts", "raw_watts", "cadence", "torque", "left_right_balance", "moving"]);
const MOST_NAMES_LISTED = 60;

/** The corrected power is sent as `watts`, under whichever name it was asked for. */
const upstreamName = (name: string): string => (name === "fixed_watts" ? "watts" : name);

/** One request, for these streams and `time` alone. */
export async function fetchRecording(client: IntervalsClient, activityId: string, names: string[]): Promise<Recording> {
  const id = activityId.trim();
  try {
    return new Recording(id, await client.streams(id, [...new Set(["time", ...names.map(upstreamName)])]));
  } catch (error) {
    if (upstreamStatus(error) === 422) refuseStrava(await client.activity(id).catch(() => ({})));
    throw error;
  }
}

export function refuseStrava(activity: JsonObject): void {
  if (!isStravaStub(activity)) return;
  throw badInput(
    `Activity ${quote(activity.id)} came from Strava, whose data Intervals.icu may not pass on; link the device to Intervals.icu directly, or upload the ride's file there.`,
  );
}

/** What the activity has, whether or not it was fetched. */
export async function streamNames(client: IntervalsClient, recording: Recording): Promise<string[]> {
  const activity = await client.activity(recording.activityId).catch((error): JsonObject => {
    if (upstreamStatus(error) === 404) return {};
    throw error;
  });
  const listed = listOf(activity.stream_types).filter((name) => typeof name === "string");
  return [...new Set([...listed, ...recording.names])].slice(0, MOST_NAMES_LISTED);
}

export class Recording {
  readonly activityId: string;
  readonly timeline: Timeline;
  /** What a reader should know of how the samples were placed. */
  readonly notes: string[] = [];
  private readonly streams = new Map<string, { data: unknown[]; data2: unknown }>();

  constructor(activityId: string, streams: JsonObject[]) {
    this.activityId = activityId;
    for (const { type, data, data2 } of streams) {
      if (typeof type === "string" && Array.isArray(data)) this.streams.set(type, { data, data2 });
    }
    this.timeline = this.readTime();
    if (this.isSparse) {
      this.notes.push(
        "The device did not record every second. Between its samples, power and cadence are held and other streams are interpolated.",
      );
    }
    for (const [name, { data }] of this.streams) {
      if (Array.isArray(firstValue(data)))
        this.notes.push(`${quote(name)} holds a list for each sample, so it reads as null.`);
    }
  }

  get names(): string[] {
    return [...this.streams.keys()];
  }

  get isSparse(): boolean {
    return this.timeline.pauseAbove > 2;
  }

  has(name: string): boolean {
    return this.streams.has(upstreamName(name));
  }

  series(name: string): Series {
    const data = this.streams.get(upstreamName(name))?.data ?? [];
    const samples =
      typeof firstValue(data) === "boolean" ? data.map((value) => (value === null ? null : Number(value))) : data;
    return layOut(samples, this.timeline, HELD_STREAMS.has(upstreamName(name)) ? "hold" : "line");
  }

  /** Null unless `latlng` was fetched. Its `series` is the latitudes. */
  longitudes(): Series | null {
    const longitudes = this.streams.get("latlng")?.data2;
    return Array.isArray(longitudes) ? layOut(longitudes, this.timeline, "line") : null;
  }

  private readTime(): Timeline {
    const timeline = timelineOf(this.streams.get("time")?.data ?? []);
    const samples = Math.max(0, ...[...this.streams.values()].map(({ data }) => data.length));
    if (timeline.length === 0 && samples > 0) {
      this.notes.push(
        "The activity has no time stream, so each sample is taken as one second and pauses cannot be seen.",
      );
      return timelineOf(Array.from({ length: samples }, (_, position) => position));
    }
    const dropped = timeline.unplaced + samples - timeline.seconds.length;
    if (dropped > 0)
      this.notes.push(`Samples left out because their time is missing, repeated or out of order: ${dropped}.`);
    return timeline;
  }
}

function firstValue(data: unknown[]): unknown {
  return data.find((value) => value !== null);
}
