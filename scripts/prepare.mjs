// npm runs this after an install in the checkout, before `npm pack`, and when installing from a git URL.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { install } from "./lib/install.mjs";
import { ROOT } from "./lib/project.mjs";

const hasTools = existsSync(join(ROOT, "node_modules", "esbuild"));

if (process.env.npm_command === "ci") {
  // Here the package is a convenience: the server and the tests must install whether or not it builds.
  if (hasTools) await import("./build-package.mjs").catch(({ message }) => console.error(`Not built: ${message}`));
} else {
  if (!hasTools) {
    // The outer command's flags would turn this into a global install, or into none.
    for (const flag of ["global", "location", "dry_run", "package_lock_only"]) delete process.env[`npm_config_${flag}`];
    install();
  }
  await import("./build-package.mjs");
}
