import type { VNode } from "preact";
import { analyse } from "../../workout/analysis.ts";
import { trainingLoad } from "../../workout/load.ts";
import type { Step, Workout } from "../../workout/model.ts";
import { powerProfile } from "../../workout/profile.ts";
import { summarise } from "../../workout/summary.ts";
import { Chart } from "../chart/chart.tsx";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/empty.tsx";
import { Figures } from "./figures.tsx";
import { showStarters } from "./starter-picker.tsx";
import { Zones } from "./zones.tsx";

interface Props {
  workout: Workout;
  /** The draft has an error, and this is the last version that had none. */
  isStale: boolean;
  onPick: (step: Step) => void;
}

export function Overview({ workout, isStale, onPick }: Props): VNode {
  const profile = powerProfile(workout);
  const load = profile && trainingLoad(profile);
  const summary = summarise(workout, profile, load);
  const analysis = analyse(workout, profile);
  return (
    <section class="card overview" aria-label="Overview">
      {isStale && <p class="stale-note">Last valid version</p>}
      <Figures summary={summary} load={load} analysis={analysis} />
      <Chart workout={workout} height={230} showBalance onPick={onPick} />
      {analysis.time_in_zones && <Zones seconds={analysis.time_in_zones} />}
      {summary.estimate_note && <p class="small muted">{summary.estimate_note}</p>}
    </section>
  );
}

export function NothingYet(): VNode {
  return (
    <Empty
      title="Your workout appears here"
      text="Write a step such as “- 10m 91%”, or drop a file anywhere on the page."
    >
      <Button onClick={showStarters}>Choose a starter</Button>
    </Empty>
  );
}
