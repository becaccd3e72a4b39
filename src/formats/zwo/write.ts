import { quote } from "../../shared/json.ts";
import { oneLine } from "../../shared/text.ts";
import { round } from "../../shared/units.ts";
import { Losses } from "../../workout/findings.ts";
import { midpoint, type Step, targetOn, type Workout } from "../../workout/model.ts";
import { describeFtpOrigin } from "../../workout/phrases.ts";
import { powerLine, requirePower } from "../../workout/power.ts";
import { foldToAscii, isAscii } from "../ascii.ts";
import type { Written } from "../format.ts";
import { Output } from "../output.ts";
import { checkTrainerRide, placeCues, timeline } from "../trainer.ts";

const FORMAT = ".zwo";
const DEFAULT_AUTHOR = "Wattsmith";

interface Element {
  seconds: number;
  xml: string;
}

/**
 * Every slope is a `Ramp`, because apps disagree on which way a `Cooldown` runs. Repeats are written out, because
 * MyWhoosh cannot edit one repetition of an `IntervalsT`.
 */
export function writeZwo(workout: Workout): Written {
  const losses = new Losses();
  checkTrainerRide(workout, FORMAT, losses);
  const tag = (name: string, text: string): string => `    <${name}>${xmlText(text, "spec", name, losses)}</${name}>\n`;

  const output = new Output();
  output.add("<workout_file>\n");
  output.add(tag("author", workout.author ?? DEFAULT_AUTHOR));
  output.add(tag("name", workout.name));
  output.add(tag("description", description(workout)));
  output.add("    <sportType>bike</sportType>\n    <tags></tags>\n    <workout>\n");
  // Each repetition of a step is the same text, unless rounding gives it another second.
  const written = workout.items.some((item) => item.kind === "repeat") ? new Map<Step, Element>() : null;
  for (const { step, seconds } of timeline(workout)) {
    let element = written?.get(step);
    if (element?.seconds !== seconds) {
      element = { seconds, xml: stepElement(step, seconds, workout.ftp, losses) };
      written?.set(step, element);
    }
    output.add(element.xml);
  }
  output.add("    </workout>\n</workout_file>\n");
  return { body: output.text, warnings: losses.list() };
}

function description(workout: Workout): string {
  const origin = describeFtpOrigin(workout);
  const text = workout.description ?? "";
  return origin ? `${text} Written for an FTP of ${workout.ftp} W (${origin}).`.trimStart() : text;
}

function stepElement(step: Step, seconds: number, ftp: number | null, losses: Losses): string {
  const line = powerLine(step);
  let name = "FreeRide";
  let power = 'FlatRoad="1"';
  if (line) {
    const fraction = (value: number): string =>
      formatFraction(requirePower(value, line.unit, "percent_ftp", ftp, FORMAT));
    const isFlat = line.from === line.to;
    name = isFlat ? "SteadyState" : "Ramp";
    // PowerLow is where a ramp starts, even when it is the larger number.
    power = isFlat
      ? `Power="${fraction(line.from)}"`
      : `PowerLow="${fraction(line.from)}" PowerHigh="${fraction(line.to)}"`;
  }
  let xml = `        <${name} Duration="${seconds}" ${power}${cadenceAttribute(step, losses)}`;
  const cues = placeCues(step, seconds);
  if (cues.length === 0) return `${xml}/>\n`;
  xml += ">\n";
  for (const { at, text } of cues) {
    xml += `            <textevent timeoffset="${at}" message="${xmlText(text, step.path, "message", losses)}"/>\n`;
  }
  return `${xml}        </${name}>\n`;
}

function formatFraction(percent: number): string {
  // Most targets are whole percents, and printing an integer is far quicker than printing a fraction.
  if (Number.isInteger(percent) && percent > 10 && percent < 100 && percent % 10 !== 0) return `0.${percent}`;
  const fraction = round(percent / 100, 5);
  return Number.isInteger(fraction) ? `${fraction}.0` : `${fraction}`;
}

function cadenceAttribute(step: Step, losses: Losses): string {
  const cadence = targetOn(step, "cadence");
  if (!cadence) return "";
  if (cadence.kind === "zone") {
    losses.add(step.path, `${FORMAT} has no cadence zones, so the cadence target is left out`);
    return "";
  }
  if (cadence.kind === "ramp" || cadence.low !== cadence.high) {
    const isOpen = cadence.kind === "range" && (cadence.low === null || cadence.high === null);
    losses.add(
      step.path,
      `${FORMAT} holds one cadence, so the range is written as its ${isOpen ? "closed end" : "midpoint"}`,
    );
  }
  return ` Cadence="${round(cadence.kind === "ramp" ? (cadence.from + cadence.to) / 2 : midpoint(cadence))}"`;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** MyWhoosh is reported to garble accents and Zwift to skip files that have them, so text is folded where it can be. */
function xmlText(text: string, path: string, field: string, losses: Losses): string {
  let safe = text;
  if (!isAscii(text)) {
    const line = oneLine(text);
    safe = foldToAscii(line);
    if (safe !== line) losses.add(path, `${field} ${quote(line)} is folded to ${quote(safe)}, as some apps need ASCII`);
    if (!isAscii(safe))
      losses.add(path, `${field} has characters with no ASCII form; they stay UTF-8, which some apps garble`);
  }
  return safe.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
