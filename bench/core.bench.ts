import example from "../examples/sweetspot-3x10.json";
import { garminBand } from "../src/formats/bands.ts";
import { writeGarmin } from "../src/formats/garmin/write.ts";
import { requireSpec } from "../src/formats/spec.ts";
import { writeZwo } from "../src/formats/zwo/write.ts";
import { readSettings } from "../src/shared/settings.ts";
import { createContext } from "../src/tools/context.ts";
import { TOOLS } from "../src/tools/table.ts";
import { analyse } from "../src/workout/analysis.ts";
import { blockRows, tableHeading, tableLines } from "../src/workout/block-table.ts";
import { trainingLoad } from "../src/workout/load.ts";
import { powerProfile } from "../src/workout/profile.ts";
import { summarise } from "../src/workout/summary.ts";
import sixHours from "../test/fixtures/bench-6h-200.json";
import { METHOD, measure, report } from "./measure.ts";

function validateDescribeRender(spec: unknown): unknown[] {
  const { workout } = requireSpec(spec);
  const profile = powerProfile(workout);
  const load = profile && trainingLoad(profile);
  const heading = tableHeading(workout, summarise(workout, profile, load), load);
  const table = tableLines(blockRows(workout, garminBand)).join("\n");
  return [heading, table, analyse(workout, profile), writeZwo(workout), writeGarmin(workout)];
}

const context = createContext({ now: new Date(), settings: readSettings({}), origin: null, account: null });
const tools = TOOLS.filter(({ name }) =>
  ["validate_spec", "describe_spec", "render_zwo", "render_garmin"].includes(name),
);

async function fourToolCalls(spec: unknown): Promise<void> {
  for (const tool of tools) await tool.run({ spec }, context);
}

console.log(`  In process; ${METHOD}.`);
for (const [name, spec, target] of [
  ["reference ride", example, 80],
  ["six hours, 200 blocks", sixHours, 800],
] as const) {
  report(
    `validate + describe + both renders: ${name}`,
    1000 * (await measure(() => validateDescribeRender(spec))),
    "µs",
    target,
  );
  report("  as four tool calls, each reading the spec again", 1000 * (await measure(() => fourToolCalls(spec))), "µs");
}
