import { utcDate } from "../../shared/dates.ts";

/** The date on the rider's own clock. */
export function today(): string {
  const now = new Date();
  return utcDate(new Date(now.getTime() - now.getTimezoneOffset() * 60_000));
}

/** A plan's date has no time zone, so it is shown as the day that it names. */
export function dayName(
  date: string,
  parts: Intl.DateTimeFormatOptions = { weekday: "long", day: "numeric", month: "long" },
): string {
  return new Date(date).toLocaleDateString(undefined, { ...parts, timeZone: "UTC" });
}
