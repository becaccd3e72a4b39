import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { blockRows, type Row } from "../../workout/block-table.ts";
import type { Workout } from "../../workout/model.ts";

import { inGroups } from "../ui/in-groups.ts";
import { useSettled } from "../ui/use-settled.ts";

const ROWS_IN_GROUP = 16;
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
          <RowGroup key={index} rows={rows} />
        ))}
      </table>
    </section>
  );
}

/** Rows that the browser is skipping, as they are out of view, catch up at the next pause in typing. */
function RowGroup({ rows }: { rows: Row[] }): VNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const [isSkipped, setSkipped] = useState(false);
  useLayoutEffect(() => {
    body.current?.addEventListener("contentvisibilityautostatechange", (event) =>
      setSkipped((event as ContentVisibilityAutoStateChangeEvent).skipped),
    );
  }, []);
  const settled = useSettled(rows);
  const shown = isSkipped ? settled : rows;
  return useMemo(() => <tbody ref={body}>{shown.map(blockRow)}</tbody>, [shown]);
}

function blockRow({ number, block, duration, elapsed, target, cadence, notes }: Row): VNode {
  return (
    <tr class={`depth-${number.split(".").length}${block.startsWith("repeat") ? " repeat" : ""}`}>
      <td>{number}</td>
      <td>{block}</td>
      <td>{duration}</td>
      <td>{elapsed}</td>
      <td>{target}</td>
      <td>{cadence}</td>
      <td>{notes}</td>
    </tr>
  );
}
