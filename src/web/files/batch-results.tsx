import type { VNode } from "preact";
import { ResultList } from "../ui/result-list.tsx";
import type { Result } from "./batch.ts";

export function BatchResults({ files, verb, results }: { files: File[]; verb: string; results: Result[] }): VNode {
  const done = results.filter(({ isDone }) => isDone).length;
  const failed = results.length - done;
  return (
    <div class="stack tight">
      <p role="status">
        <strong>
          {done} of {files.length} {verb}
        </strong>
        {failed > 0 && `, ${failed} not ${verb}`}
      </p>
      <progress aria-label="Progress" max={files.length} value={results.length} />
      <ResultList results={results.map((result, index) => ({ ...result, title: files[index]?.name ?? "" }))} />
    </div>
  );
}
