// Builds dist/wattsmith.mcpb, the stdio server as an extension for Claude Desktop, and the skills' zips beside it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { install } from "./lib/install.mjs";
import { binOf, ROOT } from "./lib/project.mjs";

install();
const { writeIfChanged, zipOf } = await import("./lib/artefacts.mjs");
const { bundle, legalFiles } = await import("./lib/bundle.mjs");
const { buildSkillZips } = await import("./lib/skill-zips.mjs");

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
const { name, version, description, license, engines } = readJson("package.json");

const skills = buildSkillZips(join(ROOT, "dist", "skills"));
const server = await bundle({
  stdin: { contents: 'import { serveMcp } from "./src/cli/mcp.ts";\nserveMcp();', resolveDir: ROOT },
});
const fixed = readJson("src/cli/mcpb-manifest.json");
const manifest = { name, version, description, license, ...fixed, compatibility: { runtimes: engines } };
const files = {
  "manifest.json": `${JSON.stringify(manifest, null, 2)}\n`,
  [manifest.server.entry_point]: Object.values(server.files)[0],
  ...legalFiles(server.packages),
};

const staged = mkdtempSync(join(tmpdir(), "wattsmith-mcpb-"));
try {
  for (const [path, content] of Object.entries(files)) writeIfChanged(join(staged, path), content);
  const validate = [binOf("@anthropic-ai/mcpb", "mcpb"), "validate", join(staged, "manifest.json")];
  execFileSync(process.execPath, validate, { stdio: "inherit" });
} finally {
  rmSync(staged, { recursive: true, force: true });
}
writeIfChanged(join(ROOT, "dist", `${name}.mcpb`), zipOf(files));
console.log([`dist/${name}.mcpb`, ...skills.map((skill) => `dist/skills/${skill}.zip`)].join("\n"));
