import type { VNode } from "preact";
import { Button } from "./button.tsx";
import { ErrorNote } from "./notes.tsx";

interface Props {
  error: string | null;
  reload: () => void;
  text?: string;
}

/** Stands in for what is still loading, or could not be loaded. */
export function Pending({ error, reload, text = "Loading…" }: Props): VNode {
  if (error === null) return <p class="loading muted">{text}</p>;
  return (
    <div class="stack start">
      <ErrorNote error={error} />
      <Button onClick={reload}>Try again</Button>
    </div>
  );
}
