import { isDate } from "../../shared/dates.ts";
import { quote } from "../../shared/json.ts";
import { type DateRange, planWindow } from "../../store/plan.ts";
import { refuse } from "../arguments.ts";
import type { ToolContext } from "../context.ts";

const notADate = (date: unknown): string => `must be a date on the calendar, as YYYY-MM-DD, not ${quote(date)}`;

/** Why the plan cannot take an entry on `date`, if it cannot. */
export function dateProblem(date: unknown, { settings, now }: ToolContext): string | undefined {
  if (date === undefined || date === null) return "is required in the plan, as YYYY-MM-DD";
  const day = typeof date === "string" ? date.trim() : "";
  if (!isDate(day)) return notADate(date);
  const { from, to } = planWindow(settings, now);
  if (day >= from && day <= to) return undefined;
  const setting =
    day < from ? `PLAN_DAYS_BACK is ${settings.planDaysBack}` : `PLAN_DAYS_AHEAD is ${settings.planDaysAhead}`;
  return `${day} is outside the plan's window of ${from} to ${to} (${setting}); save_spec keeps a workout with no date`;
}

/** Refuses an argument that is given and is not a date. */
export function checkDate(name: string, date: string | undefined): void {
  if (date !== undefined && !isDate(date)) throw refuse(`${name}: ${notADate(date)}`);
}

/** An end that is not given is the window's. */
export function rangeOf({ from, to }: Partial<DateRange>, { settings, now }: ToolContext): DateRange {
  checkDate("from", from);
  checkDate("to", to);
  if (from && to && from > to) throw refuse(`from: ${from} is after to, ${to}; swap them`);
  const window = planWindow(settings, now);
  // One end beyond the window takes the other with it, so that the range never runs backwards.
  return {
    from: from ?? (to !== undefined && to < window.from ? to : window.from),
    to: to ?? (from !== undefined && from > window.to ? from : window.to),
  };
}
