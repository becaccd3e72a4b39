// The built command as a whole process, start-up and disk included.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { renderFile } from "../src/index.ts";
import { median, report } from "./measure.ts";

const FILES = 1000;
const RUNS = 5;
const COMMAND = resolve("dist/package/wattsmith.mjs");
/** Loaded before the command: writes its peak resident memory, in KiB, to descriptor 3. */
const PEAK_MEMORY =
  'data:text/javascript,import{writeSync}from"node:fs";process.on("exit",()=>writeSync(3,String(process.resourceUsage().maxRSS)))';

/** From 6 to 42 steps, with messages. */
function ride(index: number): object {
  const effort = { type: "steady", duration: 60 + (index % 240), power_pct: 88 + (index % 15), message: "Stay smooth" };
  const easy = { type: "steady", duration: 120, power_pct: 55, role: "recovery" };
  const blocks = [
    { type: "ramp", duration: 600, from_pct: 45, to_pct: 75 },
    { type: "repeat", count: 2 + (index % 19), blocks: [effort, easy] },
    { type: "ramp", duration: 300, from_pct: 60, to_pct: 40 },
  ];
  return { name: `Ride ${index}`, ftp: 250, blocks };
}

function run(...args: string[]): { ms: number; megabytes: number } {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", PEAK_MEMORY, COMMAND, ...args], {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`wattsmith ${args.join(" ")} failed: ${output[2]}`);
  return { ms: performance.now() - start, megabytes: (Number(output[3]) * 1024) / 1e6 };
}

execFileSync(process.execPath, ["scripts/build-package.mjs"]);
const folder = mkdtempSync(join(tmpdir(), "wattsmith-bench-"));
try {
  const inputs = join(folder, "in");
  mkdirSync(inputs);
  for (let index = 0; index < FILES; index++)
    writeFileSync(join(inputs, `${index}.zwo`), renderFile(ride(index), "zwo").body);

  const batches = Array.from({ length: RUNS }, (_, attempt) => {
    const outputs = join(folder, `out-${attempt}`);
    const figures = run("convert", inputs, "--to", "fit", "-o", outputs);
    if (readdirSync(outputs).length !== FILES) throw new Error("Some files were not converted.");
    return figures;
  });
  const singles = Array.from({ length: RUNS }, () => run("convert", join(inputs, "1.zwo"), "--to", "fit").ms);
  report(`1,000 .zwo files to FIT, median of ${RUNS} runs`, median(batches.map(({ ms }) => ms)) / 1000, "s", 3);
  report(
    "  its peak resident memory, the highest of those",
    Math.max(...batches.map(({ megabytes }) => megabytes)),
    "MB",
    200,
  );
  report(`one .zwo file to FIT, start-up included, median of ${RUNS} runs`, median(singles), "ms");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
