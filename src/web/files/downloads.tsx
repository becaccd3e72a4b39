import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { fileStem } from "../../formats/filename.ts";
import { type FormatName, renderFile } from "../../formats/table.ts";
import type { Workout } from "../../workout/model.ts";
import { messageOf } from "../app/toasts.ts";
import type { Valid } from "../draft/reading.ts";
import { forRider, forTextWriter } from "../ui/advice.ts";
import { Button } from "../ui/button.tsx";
import { Notes } from "../ui/notes.tsx";
import { useSettled } from "../ui/use-settled.ts";
import { OFFERS } from "./offers.ts";
import { saveFile } from "./save-file.ts";

interface Props {
  valid: Valid | null;
  /** Whether the workout is written as text, where advice about JSON keys is no help. */
  isText?: boolean;
  /** In place of writing the file in the browser. */
  fetchFile?: (format: FormatName) => unknown;
}

interface Outlook {
  losses: string[];
  refusal?: string;
}

function outlookOf({ workout, spec }: Valid, format: FormatName, reword: (finding: string) => string): Outlook {
  try {
    return { losses: renderFile(workout, format, { spec }).warnings.map(reword) };
  } catch (error) {
    return { losses: [], refusal: reword(messageOf(error)) };
  }
}

function download({ workout, spec }: Valid, format: FormatName): void {
  const { filename, body } = renderFile(workout, format, { spec });
  saveFile(filename, body);
}

export function Downloads({ valid, isText = false, fetchFile }: Props): VNode {
  // Seven files are too much to write on every key, so the list follows at a pause. A download never waits for one.
  const settled = useSettled(valid);
  const reword = isText ? forTextWriter : forRider;
  const outlooks = useMemo(
    () => OFFERS.map(({ format }) => settled && outlookOf(settled, format, reword)),
    [settled, reword],
  );
  const give = useRef<(format: FormatName) => unknown>(() => {});
  give.current = fetchFile ?? ((format) => valid && download(valid, format));
  const isOff = valid === null;
  return useMemo(
    () => (
      <ul class="offers">
        {OFFERS.map(({ format, title, use }, index) => {
          const { losses = [], refusal } = outlooks[index] ?? {};
          return (
            <li key={format}>
              <Button
                icon="download"
                label={`Download ${title}`}
                disabled={isOff || refusal !== undefined}
                onClick={() => give.current(format)}
              >
                {title}
              </Button>
              <p class="offer-use">{use}</p>
              <div class="offer-notes small">
                {refusal && <p class="muted">{refusal}</p>}
                <Notes notes={losses} />
                {format === "zwo" && settled && !refusal && <MyWhooshNote workout={settled.workout} />}
              </div>
            </li>
          );
        })}
      </ul>
    ),
    [outlooks, isOff],
  );
}

function MyWhooshNote({ workout }: { workout: Workout }): VNode {
  return (
    <p class="muted">
      MyWhoosh sets the watts from its own FTP{workout.ftp !== null && `, so check that it is ${workout.ftp} W`}. The
      filename becomes the workout's name there: {fileStem(workout)}.
    </p>
  );
}
