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

/** A key press that moves every elapsed time leaves the other cells as they were. */
function BlockRow({ number, block, duration, elapsed, target, cadence, notes }: Row): VNode {
  const [before, after] = useMemo(
    () => [cells(number, block, duration), cells(target, cadence, notes)],
    [number, block, duration, target, cadence, notes],
  );
  return (
    <tr class={`depth-${number.split(".").length}${block.startsWith("repeat") ? " repeat" : ""}`}>
      {before}
      <td>{elapsed}</td>
      {after}
    </tr>
  );
}

function cells(first: string, second: string, third: string): VNode {
  return (
    <>
      <td>{first}</td>
      <td>{second}</td>
      <td>{third}</td>
    </>
  );
}
