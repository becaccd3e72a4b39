// The Worker, the browser and Node have different globals, so each has its own tsconfig.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { binOf, ROOT } from "./lib/project.mjs";

const nested = readdirSync(join(ROOT, "src"), { recursive: true }).filter((file) => file.endsWith("tsconfig.json"));
for (const config of ["tsconfig.json", ...nested.map((file) => join("src", file))]) {
  const args = [binOf("typescript", "tsc"), "--project", config];
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: "inherit" });
  console.log(`${config}: ${status === 0 ? "no type errors" : "failed"}`);
  if (status !== 0) process.exitCode = 1;
}
