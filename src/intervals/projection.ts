// Fitness (CTL) and fatigue (ATL) are exponential averages of daily load.
import { addDays } from "../shared/dates.ts";
import type { JsonObject } from "../shared/json.ts";
import { round } from "../shared/units.ts";
import { dayOf, numberOf } from "./records.ts";
import { type Form, formOf } from "./wellness.ts";

export const TIME_CONSTANTS = { ctl: 42, atl: 7 } as const;
const AVERAGES = ["ctl", "atl"] as const;

type Load = Record<"load" | "ctl" | "atl", number>;
const REST: Load = { load: 0, ctl: 0, atl: 0 };

/** Each day's load, and how much of it feeds each average under the athlete's `icu_type_settings`. */
function dailyLoads(sessions: JsonObject[], typeSettings: JsonObject[]): Map<string, Load> {
  const days = new Map<string, Load>();
  for (const session of sessions) {
    const load = numberOf(session.icu_training_load) ?? 0;
    const factors = typeSettings.find(({ type }) => type === session.type);
    const day = { ...(days.get(dayOf(session)) ?? REST) };
    day.load += load;
    for (const average of AVERAGES) day[average] += load * (numberOf(factors?.[`${average}Factor`]) ?? 1);
    days.set(dayOf(session), day);
  }
  return days;
}

interface Scenario {
  /** The latest wellness record with a CTL and an ATL, up to today. */
  start: JsonObject;
  /** Activities from that day on. */
  done: JsonObject[];
  /** Sessions still to do, from today on. */
  planned: JsonObject[];
  typeSettings: JsonObject[];
}

interface ProjectedDay extends Form {
  date: string;
  load: number;
}

/** The figures at the end of each day, from that of `start` to `until`. */
export function project({ start, done, planned, typeSettings }: Scenario, until: string): ProjectedDay[] {
  const first = `${start.id}`;
  const loads = dailyLoads([...done, ...planned], typeSettings);
  const doneFirst = dailyLoads(done, typeSettings).get(first) ?? REST;
  const isFirstOpen = planned.some((session) => dayOf(session) === first);
  const level = { ctl: Number(start.ctl), atl: Number(start.atl) };
  const days: ProjectedDay[] = [];
  for (let date = first; date <= until; date = addDays(date, 1)) {
    const day = loads.get(date) ?? REST;
    for (const average of AVERAGES) {
      const gain = 1 - Math.exp(-1 / TIME_CONSTANTS[average]);
      if (date > first) level[average] += (day[average] - level[average]) * gain;
      // The first day's record already counts some load, so only the rest is added.
      else if (isFirstOpen)
        level[average] += (day[average] - (numberOf(start[`${average}Load`]) ?? doneFirst[average])) * gain;
    }
    days.push({ date, load: round(day.load), ...formOf(level) });
  }
  return days;
}
