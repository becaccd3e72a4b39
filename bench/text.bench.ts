import { readSteps } from "../src/formats/steps/read.ts";
import { readText } from "../src/formats/text/read.ts";
import { writeText } from "../src/formats/text/write.ts";
import { Failure } from "../src/shared/failure.ts";
import { METHOD, measure, report } from "./measure.ts";

const lines = (count: number): string =>
  Array.from({ length: count }, (_, index) => `- Hold it ${20 + (index % 30)}s ${50 + (index % 60)}% 90rpm`).join("\n");

function readOrRefuse(text: string): void {
  try {
    readText(text);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}

console.log(`  In process; ${METHOD}.`);
const hundred = lines(100);
const { workout } = readText(hundred);
const spec = { steps: Array(200).fill({ name: "Rep", goal_meters: 400, target_pace_km: ["4:00", "4:15"] }) };
report("read 100 steps of text", await measure(() => readText(hundred)), "ms", 1);
report("write 100 steps as text", await measure(() => writeText(workout)), "ms", 1);
report("read a steps spec of 200 entries", await measure(() => readSteps(spec)), "ms");

for (const [name, textOf] of [
  ["steps", lines],
  ["faulty steps", (size) => "- 400m 90%\n".repeat(size)],
  ["one line of figures", (size) => `- ${"1m 5% 1:00/".repeat(size)}`],
  ["one line of timed cues", (size) => `- ${"1^a ".repeat(size)}<!> 1m`],
  ["one run of digits", (size) => "1234567890".repeat(size)],
] satisfies [string, (size: number) => string][]) {
  const [small, large] = [textOf(150), textOf(1500)];
  const ratio = (await measure(() => readOrRefuse(large))) / (await measure(() => readOrRefuse(small)));
  report(`ten times the input: ${name}`, ratio, "x", 12);
}
