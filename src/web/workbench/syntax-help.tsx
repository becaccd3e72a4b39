import type { VNode } from "preact";
import { showDialog } from "../app/dialogs.ts";
import type { Mode } from "../draft/draft.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { highlight } from "./highlight.tsx";

const EXAMPLES: Record<Mode, [code: string, meaning: string][]> = {
  text: [
    ["- 10m 91%", "A step: a dash, a length and a target"],
    ["- 1m30s 250w 95rpm", "Watts, with a cadence"],
    ["- 20m 88-94%", "A range to stay within"],
    ["- 10m ramp 50-75%", "A ramp, up or down"],
    ["- Stand up 30s 120%", "Words first become an on-screen message"],
    ["- 15m freeride", "No target"],
    ["4x", "Repeats the steps beneath it, up to a blank line"],
    ["Warmup", "A heading for the steps beneath it, as is Cooldown"],
    ["- 400mtr 4:10/km Pace", "A distance at a pace. m alone is minutes"],
    ["- 30m Z2 HR", "A heart rate zone, or 140-150bpm"],
  ],
  json: [
    ['{ "name": "Tempo", "ftp": 250, "blocks": [] }', "A ride"],
    ['{ "type": "steady", "duration": "10m", "power_pct": 91 }', "A block; power_w gives watts"],
    ['{ "type": "ramp", "duration": "10m", "from_pct": 50, "to_pct": 75 }', "A ramp"],
    ['{ "type": "repeat", "count": 4, "blocks": [] }', "A repeat, up to three deep"],
    ['{ "sport": "running", "steps": [] }', "Any other sport"],
    ['{ "goal_meters": 400, "target_pace_km": ["4:00", "4:15"] }', "A step"],
    ['{ "repeat": 8, "steps": [] }', "A repeat of steps"],
  ],
};

export function SyntaxHelp({ mode }: { mode: Mode }): VNode {
  const show = (): unknown =>
    showDialog((close) => (
      <Dialog title={mode === "text" ? "Writing in text" : "Writing in JSON"} close={close} wide>
        <dl class="syntax">
          {EXAMPLES[mode].map(([code, meaning]) => (
            <div key={code}>
              <dt>{highlight(code, mode)}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <p class="small muted">Click a bar in the chart to go to its line. Ctrl+S or ⌘S saves to the library.</p>
      </Dialog>
    ));
  return (
    <Button kind="quiet" onClick={show}>
      How to write
    </Button>
  );
}
