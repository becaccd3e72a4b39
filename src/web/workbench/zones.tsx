import type { VNode } from "preact";
import { formatClock } from "../../shared/units.ts";

const NAMES = ["Recovery", "Endurance", "Tempo", "Threshold", "VO2 max", "Anaerobic", "Sprint"];

export function Zones({ seconds }: { seconds: number[] }): VNode {
  const longest = Math.max(...seconds);
  return (
    <div class="stack tight">
      <h2 class="caption">Time in zones</h2>
      <ol class="zones">
        {seconds.map((time, index) => (
          <li key={NAMES[index]} class={`zone-${index + 1}`}>
            <span class="zone-bar" style={{ "--share": `${(100 * time) / longest}%` }} />
            <span class="muted">
              Z{index + 1} <span class="zone-name">{NAMES[index]}</span>
            </span>
            {time > 0 ? <b>{formatClock(time)}</b> : <span class="muted">–</span>}
          </li>
        ))}
      </ol>
    </div>
  );
}
