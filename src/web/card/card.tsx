import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { analyse } from "../../workout/analysis.ts";
import { trainingLoad } from "../../workout/load.ts";
import type { Workout } from "../../workout/model.ts";
import { powerProfile } from "../../workout/profile.ts";
import { summarise } from "../../workout/summary.ts";
import { Chart } from "../chart/chart.tsx";
import { Notes } from "../ui/notes.tsx";
import { capitalised } from "../ui/words.ts";
import { Figures } from "../workbench/figures.tsx";
import { Downloads } from "./downloads.tsx";
import { type Call, subjectOf } from "./subject.ts";

/** More than these are folded away, so that the card stays smaller than a phone's screen. */
const SHOWN_WARNINGS = 3;

export function Card({ call, canSaveFiles }: { call: Call; canSaveFiles: boolean }): VNode {
  const { result } = call;
  const subject = useMemo(() => (call.result && call.result.ok !== false ? subjectOf(call) : null), [call]);
  if (!result) return <p class="aside">Working out the workout…</p>;
  if (result.ok === false) {
    const errors = textsIn(result.errors);
    return (
      <main>
        <p class="refusal" role="alert">
          {errors.length > 0 ? "This workout needs a correction." : String(result.error)}
        </p>
        <Warnings warnings={errors} />
      </main>
    );
  }
  return (
    <main>
      {subject ? <Overview workout={subject.workout} /> : <p class="aside">This workout cannot be drawn here.</p>}
      <Warnings warnings={textsIn(result.warnings)} />
      {subject && <Downloads call={call} files={subject.files} canSaveFiles={canSaveFiles} />}
    </main>
  );
}

function textsIn(list: unknown): string[] {
  return Array.isArray(list) ? list.map(String) : [];
}

function Overview({ workout }: { workout: Workout }): VNode {
  const profile = powerProfile(workout);
  const load = profile && trainingLoad(profile);
  const summary = summarise(workout, profile, load);
  return (
    <>
      <header>
        <h1>{workout.name}</h1>
        <p class="aside">
          {capitalised(workout.sport.replaceAll("_", " "))}
          {workout.ftp !== null && ` · FTP ${workout.ftp} W`}
        </p>
      </header>
      <Figures summary={summary} load={load} analysis={analyse(workout, profile)} />
      <Chart workout={workout} height={180} />
      {summary.estimate_note && <p class="aside">{summary.estimate_note}</p>}
    </>
  );
}

function Warnings({ warnings }: { warnings: string[] }): VNode | null {
  if (warnings.length === 0) return null;
  const rest = warnings.slice(SHOWN_WARNINGS);
  return (
    <div class="warnings">
      <Notes notes={warnings.slice(0, SHOWN_WARNINGS)} />
      {rest.length > 0 && (
        <details>
          <summary>{rest.length} more</summary>
          <Notes notes={rest} />
        </details>
      )}
    </div>
  );
}
