// A plain text area over a coloured copy of its text. Typing, undo, selection and screen readers are the browser's own.
import type { TargetedInputEvent, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Mode } from "../draft/draft.ts";
import { setSource } from "../draft/edit.ts";
import type { Problem } from "../draft/reading.ts";
import { inGroups } from "../ui/in-groups.ts";
import { EDITOR_ID } from "./caret.ts";
import { highlight } from "./highlight.tsx";

interface Props {
  source: string;
  mode: Mode;
  problems: Problem[];
}

const PLACEHOLDERS: Record<Mode, string> = {
  text: "- 10m ramp 50-75%\n\n3x\n- 10m 91%\n- 5m 55%",
  json: '{ "name": "Tempo", "ftp": 250, "blocks": [ … ] }',
};
/** Past this, the rest is drawn as one uncoloured piece. */
const MOST_LINES = 3000;
const LINES_IN_GROUP = 40;

export function Editor({ source, mode, problems }: Props): VNode {
  const lines = source.split("\n");
  const marks = new Map<number | null, string>();
  for (const { line, isError } of problems)
    if (!marks.has(line)) marks.set(line, isError ? "has-error" : "has-warning");
  return (
    <div class={`code ${mode}`}>
      <div class="code-sheet">
        <div aria-hidden="true">
          {inGroups(lines.slice(0, MOST_LINES), LINES_IN_GROUP).map((group, index) => (
            <Lines key={index} first={index * LINES_IN_GROUP + 1} lines={group} mode={mode} marks={marks} />
          ))}
          {lines.length > MOST_LINES && <div class="code-line">{`${lines.slice(MOST_LINES).join("\n")}\n`}</div>}
        </div>
        <textarea
          id={EDITOR_ID}
          aria-label="Workout editor"
          aria-describedby="problems"
          aria-invalid={problems.some(({ isError }) => isError)}
          placeholder={PLACEHOLDERS[mode]}
          value={source}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onBeforeInput={insertLinesAtOnce}
          onInput={({ currentTarget }) => setSource(currentTarget.value)}
        />
      </div>
    </div>
  );
}

/** Chromium takes several lines from a keyboard app or a macro one at a time, with a layout and an event for each. */
function insertLinesAtOnce(event: TargetedInputEvent<HTMLTextAreaElement>): void {
  const { inputType, data, currentTarget: area } = event;
  if (inputType !== "insertText" || !data || data.length === 1 || !data.includes("\n")) return;
  event.preventDefault();
  area.setRangeText(data, area.selectionStart, area.selectionEnd, "end");
  setSource(area.value);
}

interface LinesProps {
  first: number;
  lines: string[];
  mode: Mode;
  marks: Map<number | null, string>;
}

function Lines({ first, lines, mode, marks }: LinesProps): VNode {
  const looks = lines.map((_, index) => `code-line ${marks.get(first + index) ?? ""}`);
  return useMemo(
    () => (
      <div class="code-lines">
        {lines.map((text, index) => (
          <div key={index} class={looks[index]} data-number={first + index}>
            {highlight(text, mode)}
          </div>
        ))}
      </div>
    ),
    [lines.join("\n"), looks.join(), mode],
  );
}
