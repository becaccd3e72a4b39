// Builds what `npm pack` ships into dist/package: the command, the library and its types, with no dependency left.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, sep } from "node:path";
import { writeIfChanged } from "./lib/artefacts.mjs";
import { bundle, legalFiles } from "./lib/bundle.mjs";
import { binOf, ROOT } from "./lib/project.mjs";
import { embedSkills } from "./lib/skill-zips.mjs";

const OUT = join(ROOT, "dist", "package");
const RELATIVE_IMPORT = /"(\.\.?\/[^"]+)\.ts"/g;

/** The declarations that src/index.ts reaches. Checking them is the job of `npm run typecheck`. */
function declarations() {
  const folder = mkdtempSync(join(tmpdir(), "wattsmith-types-"));
  try {
    const emit = "--ignoreConfig --noCheck --declaration --emitDeclarationOnly --allowImportingTsExtensions --strict";
    const args = [...emit.split(" "), "--rootDir", "src", "--outDir", folder, "src/index.ts"];
    execFileSync(process.execPath, [binOf("typescript", "tsc"), ...args], { cwd: ROOT, stdio: ["ignore", 2, 2] });
    const files = {};
    const modules = new Set(["index"]);
    for (const module of modules) {
      const text = readFileSync(join(folder, `${module}.d.ts`), "utf8");
      for (const [, path] of text.matchAll(RELATIVE_IMPORT)) modules.add(posix.join(posix.dirname(module), path));
      files[`types/${module}.d.ts`] = text.replace(RELATIVE_IMPORT, '"$1.js"');
    }
    return files;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

embedSkills();
const [command, library] = await Promise.all([
  bundle({ entryPoints: { wattsmith: "src/cli/main.ts" }, splitting: true, chunkNames: "parts/[name]-[hash]" }),
  bundle({ entryPoints: ["src/index.ts"], platform: "neutral", target: "es2023" }),
]);
const files = {
  ...command.files,
  ...library.files,
  ...declarations(),
  ...legalFiles([...command.packages, ...library.packages]),
};
for (const [name, content] of Object.entries(files)) {
  writeIfChanged(join(OUT, name), content, name === "wattsmith.mjs" ? 0o755 : 0o644);
}
for (const name of readdirSync(OUT, { recursive: true })) {
  if (/\.(?:mjs|ts)$/.test(name) && !(name.replaceAll(sep, "/") in files)) rmSync(join(OUT, name), { force: true });
}
