import { singleSpaced } from "../../shared/text.ts";
import { formatPace, METRES_PER, round } from "../../shared/units.ts";
import { Losses } from "../../workout/findings.ts";
import { guessRole } from "../../workout/guess-role.ts";
import type { Item, Role, Sport, Step, StepEnd, Target, Unit, Workout } from "../../workout/model.ts";
import type { Written } from "../format.ts";
import { Output } from "../output.ts";
import { defuseProse } from "./defuse.ts";
import { stateItems } from "./stated.ts";
import { END_OF_CUES, HEADING, LAP_STEP_SECONDS, spellTime, spellUnlikeMetres, sportOfItems } from "./syntax.ts";

interface WrittenText extends Written {
  /**
   * The items exactly as the text states them: no nested repeats, values rounded, open ends closed and cues reworded.
   * A step ended by the lap button is given `LAP_STEP_SECONDS` as its length in the text.
   */
  stated: Item[];
}

/** Intervals.icu workout text. The name and the FTP are no part of it. */
export function writeText(workout: Workout): WrittenText {
  const { sport } = workout;
  const losses = new Losses();
  const items = stateItems(workout.items, sport, losses);
  if (sportOfItems(items) !== sport)
    losses.add("sport", `the text cannot say that this is ${sport}; set that where it is used`);
  if (workout.poolLengthM !== undefined)
    losses.add("pool_length_m", "workout text has no pool length, so it is left out");

  const output = new Output();
  for (const line of proseLines(workout.description ?? "", losses)) output.add(`${line}\n`);
  for (const line of itemLines(items, sport)) output.add(`${line}\n`);
  return { body: `${output.text.trim()}\n`, warnings: losses.list(), stated: items };
}

function proseLines(description: string, losses: Losses): string[] {
  return description.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => {
    const safe = defuseProse(line);
    if (safe !== singleSpaced(line))
      losses.add("description", "it is reworded where it would be read as a step, a repeat or a heading");
    return safe;
  });
}

type Section = keyof typeof HEADING;

/** Each section and each repeat starts after a blank line. */
function* itemLines(items: Item[], sport: Sport): Generator<string> {
  let section: Section | "repeat" | undefined;
  for (const item of items) {
    if (item.kind === "repeat") {
      yield* ["", `${item.count}x`];
      for (const step of item.items) if (step.kind === "step") yield stepLine(step, "main", sport);
      section = "repeat";
      continue;
    }
    const next = item.role === "warmup" || item.role === "cooldown" ? item.role : "main";
    if (next !== section) {
      yield "";
      // The main heading is there only to end the reach of a Warmup or Cooldown heading.
      if (next !== "main" || section === "warmup" || section === "cooldown") yield HEADING[next];
    }
    section = next;
    yield stepLine(item, next, sport);
  }
}

const isWork = (role: Role): boolean => role === "active" || role === "interval";

function stepLine(step: Step, section: Section, sport: Sport): string {
  const { role, target, secondary, cues } = step;
  // Work goes unmarked, unless its cue would make a reader guess otherwise.
  const marked = isWork(role) ? !isWork(guessRole(step.label, false)) : role !== section;
  const words = [
    "-",
    step.label,
    ...(cues ? [...cues.map(({ at, text }) => `${at}^${text}`), END_OF_CUES] : []),
    spellEnd(step.end, sport),
    target ? spellTarget(target) : sport === "cycling" && "freeride",
    secondary && spellTarget(secondary),
    marked && `intensity=${isWork(role) ? "active" : role}`,
  ];
  return words.filter(Boolean).join(" ");
}

const DISTANCE_WORD = { m: "mtr", km: "km", mi: "mi", yd: "yrd" };

function spellEnd(end: StepEnd, sport: Sport): string {
  if (end.kind === "distance") {
    const { metres, shownIn = "m" } = end;
    return `${round(metres / METRES_PER[shownIn], 3)}${DISTANCE_WORD[shownIn]}`;
  }
  if (end.kind !== "time") return `Press lap ${spellTime(LAP_STEP_SECONDS)}`;
  return sport === "swimming" ? spellUnlikeMetres(end.seconds) : spellTime(end.seconds);
}

const SUFFIX: Record<Unit, string> = {
  watts: "w",
  percent_ftp: "%",
  bpm: "bpm",
  percent_max_hr: "% HR",
  percent_threshold_hr: "% LTHR",
  metres_per_second: " Pace",
  percent_threshold_pace: "% Pace",
  rpm: "rpm",
};
const ZONE_SUFFIX = { power: "", heart_rate: " HR", pace: " Pace", cadence: "" };

function spellTarget(target: Target): string {
  if (target.kind === "zone") return `Z${target.zone}${ZONE_SUFFIX[target.metric]}`;
  const { paceUnit } = target;
  const spell = (value: number | null): string =>
    paceUnit && value ? `${formatPace(value, paceUnit)}/${paceUnit.replace("yd", "y")}` : `${value}`;
  if (target.kind === "ramp") return `ramp ${spell(target.from)}-${spell(target.to)}${SUFFIX[target.unit]}`;
  // The smaller figure goes first, which for a pace is the faster.
  const ends = paceUnit ? [target.high, target.low] : [target.low, target.high];
  return `${[...new Set(ends.map(spell))].join("-")}${SUFFIX[target.unit]}`;
}
