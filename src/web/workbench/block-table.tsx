import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { blockRows, type Row } from "../../workout/block-table.ts";
import type { Workout } from "../../workout/model.ts";

import { inGroups } from "../ui/in-groups.ts";

const ROWS_IN_GROUP = 25;
const COLUMNS = ["#", "Block", "Dur", "Elapsed", "Target", "Cadence", "Notes"];

export function BlockTable({ workout }: { workout: Workout }): VNode {
  return (
    <section class="card blocks" aria-label="Blocks">
      <table>
        <thead>
          <tr>
            {COLUMNS.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        {inGroups(blockRows(workout), ROWS_IN_GROUP).map((rows, index) => (
          <tbody key={index}>
            {rows.map((row) => (
              <BlockRow key={row.number} {...row} />
            ))}
          </tbody>
        ))}
      </table>
    </section>
  );
}

function BlockRow({ number, block, duration, elapsed, target, cadence, notes }: Row): VNode {
  return useMemo(
    () => (
      <tr class={`depth-${number.split(".").length}${block.startsWith("repeat") ? " repeat" : ""}`}>
        <td>{number}</td>
        <td>{block}</td>
        <td>{duration}</td>
        <td>{elapsed}</td>
        <td>{target}</td>
        <td>{cadence}</td>
        <td>{notes}</td>
      </tr>
    ),
    [number, block, duration, elapsed, target, cadence, notes],
  );
}
