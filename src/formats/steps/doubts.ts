// Warnings about what is legal but usually a slip, such as a unit mix-up.
import type { Losses } from "../../workout/findings.ts";
import { type Sport, type Step, targetOn, type Workout } from "../../workout/model.ts";
import { convertPower, powerLine } from "../../workout/power.ts";
import { writtenSteps } from "../../workout/walk.ts";

/** Metres per second, each a little beyond the sport's sprint record. */
const TOP_SPEED: Partial<Record<Sport, number>> = { running: 11, walking: 5, hiking: 5, swimming: 2.6, rowing: 7.5 };
const SPRINT_SECONDS = 30;
/** What `"goal_s": "50m"` comes to. */
const LENGTHS_AS_MINUTES = [25, 50, 75];
/** Enough for 1,500 m in a pool given as 33.3 m. */
const LENGTH_TOLERANCE = 0.1;

export function noteDoubts({ sport, ftp, poolLengthM, items }: Workout, warnings: Losses): void {
  if (ftp !== null && (ftp < 50 || ftp > 600)) warnings.add("ftp", `${ftp} W is unusual; check that it is in watts`);
  if (poolLengthM !== undefined && sport !== "swimming") {
    warnings.add("pool_length_m", `is given, but the sport is ${sport}; set "sport": "swimming"`);
  }
  for (const step of writtenSteps(items)) {
    if ((step.stroke || step.equipment) && sport !== "swimming") {
      warnings.add(step.path, `has a stroke or swim equipment, but the sport is ${sport}; set "sport": "swimming"`);
    }
    if (sport === "swimming") noteSwimLength(step, poolLengthM, warnings);
    if (fastestSpeed(step) > (TOP_SPEED[sport] ?? Number.POSITIVE_INFINITY)) {
      warnings.add(step.path, `the pace is beyond any record for ${sport}; check its unit and the sport`);
    }
    if (isExtremePower(step, ftp)) {
      warnings.add(step.path, 'the power is over 200% of FTP for more than a sprint; watts are 250, percent is "95%"');
    }
  }
}

function noteSwimLength({ path, end }: Step, poolLengthM: number | undefined, warnings: Losses): void {
  if (end.kind === "time" && LENGTHS_AS_MINUTES.includes(end.seconds / 60)) {
    warnings.add(path, `the step lasts ${end.seconds / 60} minutes; if that was meant as metres, use goal_meters`);
  }
  const lengths = end.kind === "distance" && poolLengthM !== undefined ? end.metres / poolLengthM : 0;
  if (Math.abs(lengths - Math.round(lengths)) > LENGTH_TOLERANCE) {
    warnings.add(path, "the distance is not a whole number of pool lengths; check metres against yards");
  }
}

function fastestSpeed(step: Step): number {
  const pace = targetOn(step, "pace");
  if (!pace || pace.kind === "zone" || pace.unit !== "metres_per_second") return 0;
  return pace.kind === "ramp" ? Math.max(pace.from, pace.to) : (pace.high ?? pace.low ?? 0);
}

function isExtremePower(step: Step, ftp: number | null): boolean {
  const line = powerLine(step);
  if (!line || step.end.kind !== "time" || step.end.seconds <= SPRINT_SECONDS) return false;
  return (convertPower(Math.max(line.from, line.to), line.unit, "percent_ftp", ftp) ?? 0) > 200;
}
