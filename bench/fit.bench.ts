import { readFit } from "../src/formats/fit/read.ts";
import { writeFit } from "../src/formats/fit/write.ts";
import { readGarmin } from "../src/formats/garmin/read.ts";
import { writeGarmin } from "../src/formats/garmin/write.ts";
import { requireSpec } from "../src/formats/spec.ts";
import type { Workout } from "../src/workout/model.ts";
import { METHOD, measure, report } from "./measure.ts";

/** Every step has text and two targets, and no two are alike, so the search for repeats runs and saves nothing. */
function run(length: number): Workout {
  const steps = Array.from({ length }, (_, at) => ({
    name: `Effort ${at + 1}`,
    notes: "Tall and relaxed",
    ...(at % 2 === 0 ? { goal_meters: 200 + at } : { goal_s: 60 + at }),
    target_pace_km: ["4:30", "4:10"],
    target_heart_rate: [140, 160],
  }));
  return requireSpec({ name: "Benchmark", steps }).workout;
}

const long = run(200);
const fit = writeFit(run(100)).body;
const garmin = JSON.stringify(writeGarmin(run(100)).body);

console.log(`  ${METHOD}`);
report("write FIT, 200 steps", await measure(() => writeFit(long)), "ms", 1);
report("write Garmin JSON, 200 steps", await measure(() => writeGarmin(long)), "ms");
report("read FIT, 100 steps", await measure(() => readFit(fit)), "ms", 1);
report("parse and read Garmin JSON, 100 steps", await measure(() => readGarmin(JSON.parse(garmin))), "ms", 1);
