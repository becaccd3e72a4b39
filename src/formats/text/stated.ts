// A workout reduced to what workout text can state, with each loss on the way.
import { singleSpaced } from "../../shared/text.ts";
import {
  type DistanceUnit,
  formatClock,
  METRES_PER,
  PACE_METRES,
  type PaceUnit,
  round,
  tidyDistanceUnit,
} from "../../shared/units.ts";
import type { Lose, Losses } from "../../workout/findings.ts";
import {
  type Item,
  metricOf,
  midpoint,
  type RampTarget,
  type RangeTarget,
  type Sport,
  type Step,
  type StepEnd,
  stepText,
  type Target,
} from "../../workout/model.ts";
import { usualPaceUnit } from "../../workout/pace.ts";
import { ZONE_PERCENTS } from "../../workout/power.ts";
import { metricName } from "../metrics.ts";
import { defuseCue } from "./defuse.ts";
import { LAP_STEP_SECONDS } from "./syntax.ts";

/** Only innermost repeats stay; those around them are written out. */
export function stateItems(items: Item[], sport: Sport, losses: Losses): Item[] {
  return items.flatMap((item): Item[] => {
    if (item.kind === "step") return [stateStep(item, sport, (reason) => losses.add(item.path, reason))];
    const inner = stateItems(item.items, sport, losses);
    if (item.count === 1) return inner;
    if (inner.every(({ kind }) => kind === "step")) return [{ ...item, items: inner }];
    losses.add(item.path, "repeats cannot nest in workout text, so this one is written out; the workout is the same");
    return Array.from({ length: item.count }, () => inner).flat();
  });
}

function stateStep(step: Step, sport: Sport, lose: Lose): Step {
  const stated: Step = { kind: "step", path: step.path, role: step.role, end: stateEnd(step.end, lose) };
  const target = step.target && stateTarget(step.target, sport, lose);
  if (target) stated.target = target;
  if (step.secondary && metricOf(step.secondary) !== "cadence") {
    lose(`a step holds one target and a cadence, so the ${metricName(metricOf(step.secondary))} target is left out`);
  } else if (step.secondary) {
    const cadence = stateTarget(step.secondary, sport, lose);
    if (cadence?.kind === "range") stated.secondary = cadence;
  }

  const details = detailsOf(step);
  if (details) lose("the stroke, equipment, exercise and weight are only words in the cue");
  let label = safeCue([stepText(step), details, conditionOf(step.end)].filter(Boolean).join(", "), lose);
  // Intervals.icu is seen to leave this word alone in a cue, but before a band a reader would take it for a slip.
  if (target?.kind === "range" && target.low !== target.high && /\bramp\b/i.test(label)) {
    label = label.replace(/\bramp\b/gi, "$&ing");
    lose(REWORDED);
  }
  if (label) stated.label = label;
  const cues = step.cues?.map(({ at, text }) => ({ at, text: safeCue(text, lose) })).filter(({ text }) => text);
  if (cues?.length) stated.cues = cues;
  return stated;
}

const REWORDED =
  'the cue is reworded, as in "60 (s)" for "60s", since Intervals.icu reads figures and keywords as data';

function safeCue(text: string, lose: Lose): string {
  if (text === "") return text;
  const safe = defuseCue(text);
  if (safe !== singleSpaced(text)) lose(REWORDED);
  return safe;
}

function detailsOf({ stroke, equipment, exercise, weightKg }: Step): string {
  return [stroke, equipment?.replace("_", " "), exercise, weightKg && `${weightKg} kg`].filter(Boolean).join(", ");
}

/** What ends the step, in words, where the text has no way to say it. */
function conditionOf(end: StepEnd): string {
  if (end.kind === "reps") return `${end.reps} reps`;
  if (end.kind === "calories") return `${end.calories} kcal`;
  if (end.kind !== "threshold") return "";
  const unit = { watts: "(W)", percent_ftp: "(% of FTP)", bpm: "(bpm)", percent_max_hr: "(% of max HR)" }[end.unit];
  return `until ${end.direction} ${end.value} ${unit}`;
}

function stateEnd(end: StepEnd, lose: Lose): StepEnd {
  if (end.kind === "time") {
    if (!Number.isInteger(end.seconds)) lose("the time is rounded to whole seconds");
    return { kind: "time", seconds: Math.max(1, Math.round(end.seconds)) };
  }
  if (end.kind === "distance") {
    const shownIn: DistanceUnit = end.shownIn ?? tidyDistanceUnit(end.metres);
    const decimals = shownIn === "km" || shownIn === "mi" ? 3 : 0;
    const metres = Math.max(round(end.metres / METRES_PER[shownIn], decimals), 10 ** -decimals) * METRES_PER[shownIn];
    if (Math.abs(metres - end.metres) > 0.01) lose("the distance is rounded");
    return { kind: "distance", metres, shownIn };
  }
  if (end.kind !== "lap") lose("only time, distance or the lap button can end a step, so the goal is in the cue");
  lose(`the step says Press lap, which only Garmin devices obey; elsewhere it lasts ${formatClock(LAP_STEP_SECONDS)}`);
  return { kind: "lap" };
}

function stateTarget(target: Target, sport: Sport, lose: Lose): Target | undefined {
  if (target.kind !== "zone") return stateFigures(target, sport, lose);
  if (target.metric === "cadence") {
    lose("workout text has no cadence zones, so that target is left out");
    return undefined;
  }
  const percent = ZONE_PERCENTS[target.zone - 1];
  if (target.metric !== "power" || percent === undefined || target.zone < ZONE_PERCENTS.length) return target;
  lose(`power zone 7 is written as ${percent}%, since Intervals.icu would take Z7 as about 575% of FTP`);
  return { kind: "range", unit: "percent_ftp", low: percent, high: percent };
}

function stateFigures(target: RangeTarget | RampTarget, sport: Sport, lose: Lose): Target {
  const { unit } = target;
  const paceUnit = unit === "metres_per_second" ? (target.paceUnit ?? usualPaceUnit(sport)) : undefined;
  const scale = { unit, ...(paceUnit && { paceUnit }) };
  const stated = (value: number): number => (paceUnit ? statedSpeed(value, paceUnit, lose) : whole(value, lose));
  if (unit === "bpm") lose("Intervals.icu does not document heart rate in bpm; check that the target arrived");
  if (target.kind === "range") {
    if (target.low === null || target.high === null)
      lose("workout text has no open ranges, so the target is the closed end");
    return {
      kind: "range",
      ...scale,
      low: stated(target.low ?? midpoint(target)),
      high: stated(target.high ?? midpoint(target)),
    };
  }
  const [from, to] = [stated(target.from), stated(target.to)];
  if (from !== to && unit !== "rpm") return { kind: "ramp", ...scale, from, to, pieces: 1 };
  if (unit === "rpm") lose("cadence cannot ramp in workout text, so it is a range");
  return { kind: "range", ...scale, low: Math.min(from, to), high: Math.max(from, to) };
}

function whole(value: number, lose: Lose): number {
  if (Math.abs(round(value) - value) > 1e-6) lose("the target is rounded to a whole number");
  return round(value);
}

// Speeds from files are a hair off the whole-second pace that their author wrote.
const UNNOTICED_SECONDS = 0.2;

function statedSpeed(speed: number, paceUnit: PaceUnit, lose: Lose): number {
  const seconds = PACE_METRES[paceUnit] / speed;
  if (Math.abs(round(seconds) - seconds) > UNNOTICED_SECONDS) lose("the pace is rounded to whole seconds");
  return PACE_METRES[paceUnit] / round(seconds);
}
