import type { VNode } from "preact";

/** Warnings and losses. */
export function Notes({ notes }: { notes: string[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}

export function ErrorNote({ error }: { error: string | null }): VNode | null {
  if (error === null) return null;
  return (
    <p class="notice failed" role="alert">
      {error}
    </p>
  );
}
