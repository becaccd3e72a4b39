// npm runs this after an install in the checkout, before `npm pack`, and when installing from a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { install } from "./lib/install.mjs";
import { ROOT } from "./lib/project.mjs";

/**
 * For `npm install --global <git URL>`, npm first links its temporary clone where the package belongs, then unpacks
 * through that link and deletes the clone, and reports success (npm/cli#3692). An empty folder there is what it expects.
 */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: isStillLinking } = process.env;
  if (!prefix || isStillLinking || !basename(ROOT).startsWith("git-clone")) return;
  const link = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(link) || realpathSync(link) !== realpathSync(ROOT)) return;
  unlinkSync(link);
  mkdirSync(link);
}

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
  unlinkTemporaryClone();
}
