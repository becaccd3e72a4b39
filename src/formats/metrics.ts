import type { Metric } from "../workout/model.ts";

/** How many zones a device has. */
export const ZONE_COUNT: Record<Metric, number> = { pace: 10, power: 7, heart_rate: 5, cadence: 10 };

/** As a message says it. */
export function metricName(metric: Metric): string {
  return metric.replace("_", " ");
}
