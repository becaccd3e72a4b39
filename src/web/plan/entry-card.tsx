import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { IconButton } from "../ui/button.tsx";
import { Thumbnail } from "../ui/thumbnail.tsx";
import { capitalised, summaryLine } from "../ui/words.ts";
import { askForDate } from "./date-dialog.tsx";
import { deleteEntry, downloadEntry, type Entry, moveEntry, readEntry } from "./entries.ts";
import { showEntry } from "./entry-dialog.tsx";

export const DRAGGED_ENTRY = "application/x-wattsmith-entry";

export function EntryCard({ entry }: { entry: Entry }): VNode {
  const { id, name, date, sport, totals } = entry;
  const valid = useMemo(() => readEntry(entry), [entry]);
  const move = (): unknown =>
    askForDate({ title: `Move ${name}`, action: "Move", date, work: (day) => moveEntry(entry, day) });
  return (
    <article
      class="entry"
      aria-label={name}
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer?.setData(DRAGGED_ENTRY, id)}
    >
      <button type="button" class="tile" aria-label={`Open ${name}`} onClick={() => showEntry(entry, valid)}>
        {valid && <Thumbnail workout={valid.workout} />}
        <strong>{name}</strong>
        <span class="small muted">
          {capitalised(sport)} · {summaryLine(totals)}
        </span>
      </button>
      <div class="entry-foot">
        <IconButton icon="download" label={`Download .fit of ${name}`} onClick={() => downloadEntry(entry, "fit")} />
        <IconButton icon="calendar" label={`Move ${name}`} onClick={move} />
        <IconButton icon="trash" label={`Delete ${name}`} onClick={() => deleteEntry(entry)} />
      </div>
    </article>
  );
}
