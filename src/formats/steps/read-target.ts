import { isAbsent, isObject, type JsonObject, keyOf } from "../../shared/json.ts";
import {
  METRIC_OF_UNIT,
  type Metric,
  type RampTarget,
  type RangeTarget,
  type Target,
  type ZoneTarget,
} from "../../workout/model.ts";
import { ZONE_COUNT } from "../metrics.ts";
import {
  element,
  expected,
  type Field,
  member,
  presentKeys,
  readChoice,
  readNumber,
  refuse,
  refuseKey,
} from "./fields.ts";
import { type Quantity, readCadence, readHeartRate, readPace, readPower, readSpeed } from "./quantities.ts";
import { PACE_KEY, RANGE_KEY, SPEED_SCALE, ZONE_KEY } from "./vocabulary.ts";

const OPEN_ENDS = ["-", "", "*", "any", "none", "null"];
const ZONE_OBJECT_KEYS = ["type", "zone", "metric", "value"];
const ZONE_TYPES = new Map<string, Metric>([
  ["heart_rate", "heart_rate"],
  ["hr", "heart_rate"],
  ["pace", "pace"],
  ["speed", "pace"],
  ["power", "power"],
  ["watts", "power"],
  ["cadence", "cadence"],
]);

const zoneMetricOfKey = (key: string): Metric | undefined =>
  key === "target_zone" ? "heart_rate" : keyOf(ZONE_KEY, key);

/** The metric that one of `TARGET_KEYS` sets, known even when its value is faulty. */
export function metricOfKey(key: string, value: unknown): Metric {
  const ofZone = zoneMetricOfKey(key);
  if (!ofZone) return keyOf(RANGE_KEY, key) ?? "pace";
  const type = isObject(value) ? (value.type ?? value.metric) : undefined;
  return (typeof type === "string" && ZONE_TYPES.get(type.trim().toLowerCase())) || ofZone;
}

/** A target from one of `TARGET_KEYS` and its value. With `asRamp`, a range is read as from and to. */
export function readTarget(key: string, field: Field, asRamp: boolean): Target | undefined {
  if (zoneMetricOfKey(key)) {
    if (asRamp) return refuse(field, 'a zone cannot ramp; give [from, to] under a range key, or remove "ramp"');
    return readZone(field, metricOfKey(key, field.value));
  }
  const ends = readEnds(key, field);
  const target = ends && (asRamp ? toRamp(ends, field) : toRange(ends, field));
  if (target && ends.paceUnit) target.paceUnit = ends.paceUnit;
  return target;
}

function readZone(field: Field, metric: Metric): ZoneTarget | undefined {
  const number = isObject(field.value) ? zoneNumberField(field, field.value) : field;
  const zone = number && readNumber(number, { min: 1, max: ZONE_COUNT[metric], whole: true });
  return zone === undefined ? undefined : { kind: "zone", metric, zone };
}

function zoneNumberField(field: Field, object: JsonObject): Field | undefined {
  for (const key of Object.keys(object)) if (!ZONE_OBJECT_KEYS.includes(key)) refuseKey(field, key, ZONE_OBJECT_KEYS);
  const types = presentKeys(object, ["type", "metric"]);
  const numbers = presentKeys(object, ["zone", "value"]);
  const doubled = [types, numbers].find((keys) => keys.length > 1);
  if (doubled) return refuse(field, `${doubled.join(" and ")} mean the same; keep one`);
  for (const key of types) readChoice(member(field, key, object[key]), [...ZONE_TYPES.keys()]);
  const [key = "zone"] = numbers;
  return member(field, key, object[key]);
}

function readQuantity(key: string, field: Field): Quantity | undefined {
  if (key === RANGE_KEY.power) return readPower(field);
  if (key === RANGE_KEY.heart_rate) return readHeartRate(field);
  if (key === RANGE_KEY.cadence) return readCadence(field);
  if (key === "target_speed_kmh" || key === "target_speed_mph") return readSpeed(field, SPEED_SCALE[key]);
  return readPace(field, keyOf(PACE_KEY, key));
}

interface Ends extends Pick<Quantity, "unit" | "paceUnit"> {
  first: number | null;
  second: number | null;
}

function readEnds(key: string, field: Field): Ends | undefined {
  const { value } = field;
  if (Array.isArray(value) && value.length > 2) return expected(field, "a range of at most two entries");
  const readAt = (index: number, end: unknown): Quantity | null | undefined => {
    const open = isAbsent(end) || (typeof end === "string" && OPEN_ENDS.includes(end.trim().toLowerCase()));
    return open ? null : readQuantity(key, element(field, index, end));
  };
  const first = readAt(0, Array.isArray(value) ? value[0] : value);
  const second = Array.isArray(value) ? readAt(1, value[1]) : first;
  if (first === undefined || second === undefined) return undefined;
  const closed = first ?? second;
  if (!closed) return refuse(field, "both ends are open; give at least one, or leave the key out for no target");
  if (second && second.unit !== closed.unit) return expected(field, "both ends in the same unit");
  const { unit, paceUnit } = closed;
  return {
    unit,
    paceUnit,
    first: first?.value ?? null,
    second: second?.value ?? null,
  };
}

function toRange({ unit, first, second }: Ends, field: Field): RangeTarget | undefined {
  if (first === null || second === null || first <= second) return { kind: "range", unit, low: first, high: second };
  if (METRIC_OF_UNIT[unit] === "pace") return { kind: "range", unit, low: second, high: first };
  return refuse(field, `the low end ${first} is above the high end ${second}; swap them, or add "ramp": true to fall`);
}

function toRamp({ unit, first, second }: Ends, field: Field): RampTarget | undefined {
  if (first === null || second === null || first === second) {
    return expected(field, "[from, to] with two different values, since the step is a ramp");
  }
  return { kind: "ramp", unit, from: first, to: second, pieces: 1 };
}
