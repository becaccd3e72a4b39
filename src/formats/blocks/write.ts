import { defined, type JsonObject } from "../../shared/json.ts";
import { formatClock, round } from "../../shared/units.ts";
import {
  type Item,
  metricOf,
  type RampTarget,
  type RangeTarget,
  type Role,
  type Step,
  type Target,
  targetOn,
  type Workout,
} from "../../workout/model.ts";
import { timedSeconds, writtenSteps } from "../../workout/walk.ts";
import type { Written } from "../format.ts";
import { judgePower } from "./power.ts";
import { doubtAboutRole, roleByPosition } from "./roles.ts";

/** Finer than any format that we read, and coarse enough to drop floating-point tails. */
const POWER_DECIMALS = 4;

const NEAREST_ROLE: Partial<Record<Role, Role>> = { active: "interval", rest: "recovery" };

/** Whether the workout is a timed power ride, which is all that `blocks` can say. */
export function fitsBlocks(workout: Workout): boolean {
  return workout.sport === "cycling" && writtenSteps(workout.items).every(fitsBlock);
}

function fitsBlock(step: Step): boolean {
  const { end, target, secondary, stroke, equipment, exercise, weightKg } = step;
  const isPlain = !stroke && !equipment && !exercise && weightKg === undefined;
  return isPlain && end.kind === "time" && Number.isInteger(end.seconds) && fitsTarget(target) && fitsTarget(secondary);
}

function fitsTarget(target: Target | undefined): boolean {
  if (!target) return true;
  const metric = metricOf(target);
  if (target.kind !== "range") return target.kind === "ramp" && metric === "power";
  return (metric === "power" || metric === "cadence") && target.low !== null && target.high !== null;
}

/** The spec for a workout that `fitsBlocks`. */
export function writeBlocks(workout: Workout): Written<JsonObject> {
  const { ftp, band, items } = workout;
  const spec = defined({
    name: workout.name,
    description: workout.description,
    author: workout.author,
    filename: workout.filename,
    ftp,
    ftp_source: workout.ftpSource,
    ftp_date: workout.ftpDate,
    w_prime_j: workout.wPrimeJ,
    garmin_target_band_pct: typeof band === "number" ? band : undefined,
    garmin_bands: band === "by_role" ? band : undefined,
    allow_extreme_power: writtenSteps(items).some((step) => isExtreme(step, ftp)) || undefined,
    blocks: items.map((item, index) => writeItem(item, roleByPosition(index, items.length), items.length === 1, ftp)),
  });
  const lost = { sub_sport: workout.subSport, date: workout.date, external_id: workout.externalId };
  const warnings = Object.entries(defined(lost)).map(
    ([key, value]) => `spec: ${key} "${value}" is left out, as a ride written in blocks has no place for it`,
  );
  return { body: spec, warnings };
}

function writeItem(item: Item, usualRole: Role, isAlone: boolean, ftp: number | null): JsonObject {
  if (item.kind === "repeat") {
    const blocks = item.items.map((child) => writeItem(child, "interval", false, ftp));
    return { type: "repeat", count: item.count, blocks };
  }
  const power = targetOn(item, "power");
  const block: JsonObject = { type: "free", duration: formatClock(timedSeconds(item)).replace(/^0(?=\d)/, "") };
  if (power && power.kind !== "zone") addPower(block, power);
  const cadence = targetOn(item, "cadence");
  if (cadence?.kind === "range") block.cadence = writeRange(cadence);
  const role = NEAREST_ROLE[item.role] ?? item.role;
  if (role !== usualRole || doubtAboutRole(item, isAlone, ftp)) block.role = role;
  if (item.label !== undefined) block.message = item.label;
  if (item.notes !== undefined) block.hr_note = item.notes;
  if (item.cues?.length) block.cues = item.cues.map(({ at, text }) => ({ at, text }));
  return block;
}

function addPower(block: JsonObject, target: RangeTarget | RampTarget): void {
  const inWatts = target.unit === "watts";
  const [from, to] = endsOf(target);
  if (target.kind === "range" || from === to) {
    block.type = "steady";
    block[inWatts ? "power_w" : "power_pct"] = writeRange(target);
    return;
  }
  block.type = "ramp";
  block[inWatts ? "from_w" : "from_pct"] = from;
  block[inWatts ? "to_w" : "to_pct"] = to;
  if (target.pieces > 1) block.ramp_steps = target.pieces;
}

function writeRange(target: RangeTarget | RampTarget): number | number[] {
  const ends = endsOf(target);
  return ends[0] === ends[1] ? ends[0] : ends;
}

function endsOf(target: RangeTarget | RampTarget): [number, number] {
  const [first, second] = target.kind === "ramp" ? [target.from, target.to] : [target.low, target.high];
  return [round(first ?? 0, POWER_DECIMALS), round(second ?? 0, POWER_DECIMALS)];
}

function isExtreme(step: Step, ftp: number | null): boolean {
  const target = targetOn(step, "power");
  if (!target || target.kind === "zone") return false;
  const unit = target.unit === "watts" ? "watts" : "percent_ftp";
  return endsOf(target).some((end) => judgePower(end, unit, timedSeconds(step), ftp) === "extreme");
}
