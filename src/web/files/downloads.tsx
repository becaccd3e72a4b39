import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { fileStem } from "../../formats/filename.ts";
import { type FormatName, renderFile } from "../../formats/table.ts";
import type { Workout } from "../../workout/model.ts";
import { messageOf } from "../app/toasts.ts";
import type { Valid } from "../draft/reading.ts";
import { Button } from "../ui/button.tsx";
import { Notes } from "../ui/notes.tsx";
import { useSettled } from "../ui/use-settled.ts";
import { OFFERS } from "./offers.ts";
import { saveFile } from "./save-file.ts";

interface Props {
  valid: Valid | null;
  /** In place of writing the file in the browser. */
  fetchFile?: (format: FormatName) => unknown;
}

interface Outlook {
  losses: string[];
  refusal?: string;
}

function outlookOf({ workout, spec }: Valid, format: FormatName): Outlook {
  try {
    return { losses: renderFile(workout, format, { spec }).warnings };
  } catch (error) {
    return { losses: [], refusal: messageOf(error).replace(": pass ftp.", ".") };
  }
}

function download({ workout, spec }: Valid, format: FormatName): void {
  const { filename, body } = renderFile(workout, format, { spec });
  saveFile(filename, body);
}

export function Downloads({ valid, fetchFile }: Props): VNode {
  // Seven files are too much to write on every key. A download is always written from the current draft.
  const settled = useSettled(valid);
  const outlooks = useMemo(() => OFFERS.map(({ format }) => settled && outlookOf(settled, format)), [settled]);
  return (
    <ul class="offers">
      {OFFERS.map(({ format, title, use }, index) => {
        const { losses = [], refusal } = outlooks[index] ?? {};
        return (
          <li key={format}>
            <Button
              icon="download"
              label={`Download ${title}`}
              disabled={!valid || refusal !== undefined}
              onClick={() => (fetchFile ? fetchFile(format) : valid && download(valid, format))}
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
