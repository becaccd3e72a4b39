import type { VNode } from "preact";
import { addDays, daysBetween, mondayOf } from "../../shared/dates.ts";
import { formatDistance } from "../../shared/units.ts";
import { counted, roughTime } from "../ui/words.ts";
import { Day } from "./day.tsx";
import { dayName, today } from "./days.ts";
import type { PlanData, WeekTotals } from "./entries.ts";

const NEAR_WEEKS = ["Last week", "This week", "Next week"];
const SHORT: Intl.DateTimeFormatOptions = { day: "numeric", month: "short" };

function totalsLine({ workouts, estimated_seconds, open_steps, total_meters, tss }: WeekTotals): string {
  const parts = [
    counted(workouts, "workout"),
    estimated_seconds > 0 && `${open_steps > 0 ? "at least " : ""}${roughTime(estimated_seconds)}`,
    total_meters > 0 && formatDistance(total_meters),
    tss !== null && `TSS ${Math.round(tss)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function Week({ monday, plan }: { monday: string; plan: PlanData }): VNode {
  const totals = plan.weeks.find(({ week_start }) => week_start === monday);
  const near = NEAR_WEEKS[daysBetween(mondayOf(today()), monday) / 7 + 1];
  const range = `${dayName(monday, SHORT)} – ${dayName(addDays(monday, 6), SHORT)}`;
  return (
    <section class="week" aria-label={near ?? range}>
      <div class="row between">
        <h2>
          {near} <span class={near && "muted week-range"}>{range}</span>
        </h2>
        {totals && <p class="week-totals">{totalsLine(totals)}</p>}
      </div>
      <ol class="days">
        {Array.from({ length: 7 }, (_, offset) => addDays(monday, offset)).map((date) => (
          <Day key={date} date={date} plan={plan} />
        ))}
      </ol>
    </section>
  );
}
