import type { VNode } from "preact";
import { round } from "../../shared/units.ts";

interface Props {
  /** Joules at the end of each second. */
  balances: Float32Array;
  reserve: number;
  left: number;
  right: number;
  top: number;
  height: number;
}

const PIXELS_PER_POINT = 2;

/** W′ balance under the bars. Each point is the lowest of the seconds that it stands for, so no dip is missed. */
export function BalanceStrip({ balances, reserve, left, right, top, height }: Props): VNode {
  const points = Math.max(1, Math.min(balances.length, Math.floor((right - left) / PIXELS_PER_POINT)));
  let line = `M${left} ${top}`;
  let second = 0;
  for (let point = 1; point <= points; point++) {
    let lowest = reserve;
    for (; second < (point * balances.length) / points; second++) lowest = Math.min(lowest, balances[second] ?? 0);
    const drop = height * (1 - Math.max(0, lowest) / reserve);
    line += `L${round(left + ((right - left) * point) / points, 1)} ${round(top + drop, 1)}`;
  }
  return (
    <g>
      <text class="chart-label" x={left - 8} y={top + height / 2 + 4} text-anchor="end">
        W′
      </text>
      <path class="chart-balance-area" d={`${line}V${top + height}H${left}Z`} />
      <path class="chart-balance" d={line} />
    </g>
  );
}
