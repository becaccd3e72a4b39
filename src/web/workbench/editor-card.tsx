import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Draft } from "../draft/draft.ts";
import type { DraftReading } from "../draft/reading.ts";
import { Editor } from "./editor.tsx";
import { ModeSwitch } from "./mode-switch.tsx";
import { Notices } from "./notices.tsx";
import { Problems } from "./problems.tsx";
import { Snippets } from "./snippets.tsx";
import { SyntaxHelp } from "./syntax-help.tsx";

export function EditorCard({ draft, reading: { valid, problems } }: { draft: Draft; reading: DraftReading }): VNode {
  const help = useMemo(() => <SyntaxHelp mode={draft.mode} />, [draft.mode]);
  const snippets = useMemo(() => <Snippets />, []);
  return (
    <section class="card editor-card" aria-label="Write">
      <div class="row between">
        <ModeSwitch draft={draft} valid={valid} />
        {help}
      </div>
      <Editor source={draft.source} mode={draft.mode} problems={problems} />
      {draft.mode === "text" && (valid?.workout.sport ?? (draft.sport || "cycling")) === "cycling" && snippets}
      <Problems problems={problems} />
      <Notices draft={draft} valid={valid} />
    </section>
  );
}
