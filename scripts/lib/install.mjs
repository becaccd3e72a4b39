import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./project.mjs";

const packagesIn = (lockfile) => JSON.parse(readFileSync(join(ROOT, lockfile), "utf8")).packages;

/** npm records what it installed in a lockfile of its own inside `node_modules`. */
function isInstalled() {
  const record = join("node_modules", ".package-lock.json");
  if (!existsSync(join(ROOT, record))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/** Installs the locked dependencies, unless they are there already. */
export function install() {
  if (isInstalled()) return;
  console.error("Installing dependencies...");
  const command = "npm ci --include=dev --no-audit --no-fund";
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) {
    console.error(`"${command}" failed; the reason is above.`);
    process.exit(1);
  }
}
