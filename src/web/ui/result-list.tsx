import type { VNode } from "preact";
import { Icon } from "./icon.tsx";
import { Notes } from "./notes.tsx";

export interface ListedResult {
  title: string;
  isDone: boolean;
  text: string;
  notes: string[];
}

export function ResultList({ results }: { results: ListedResult[] }): VNode {
  return (
    <ul class="results">
      {results.map(({ title, isDone, text, notes }, index) => (
        <li key={index} class={isDone ? "done" : "not-done"}>
          <Icon name={isDone ? "check" : "warning"} />
          <div>
            <strong>{title}</strong>
            <p class="small muted">{text}</p>
            <Notes notes={notes} />
          </div>
        </li>
      ))}
    </ul>
  );
}
