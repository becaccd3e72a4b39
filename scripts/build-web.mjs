// Builds the dashboard, the chat card and the skill downloads into public/. Several builds may run at once while a
// server reads that folder, so a file is replaced whole, and only when it has changed.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./lib/project.mjs";

const WEB = join(ROOT, "src", "web");
const PUBLIC = join(ROOT, "public");
const ASSETS = join(PUBLIC, "assets");
const STAGING = join(ROOT, "dist", "staging");

const OPTIONS = { absWorkingDir: ROOT, bundle: true, minify: true, target: "es2022", write: false, logLevel: "error" };

function publish(path, contents) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  const staged = join(STAGING, randomUUID());
  for (const folder of [STAGING, dirname(path)]) mkdirSync(folder, { recursive: true });
  writeFileSync(staged, contents);
  renameSync(staged, path);
}

async function buildDashboard() {
  if (!existsSync(join(WEB, "main.tsx"))) return;
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: [join(WEB, "main.tsx"), join(WEB, "styles", "main.css")],
    outdir: ASSETS,
    entryNames: "[name]",
    chunkNames: "part-[hash]",
    format: "esm",
    splitting: true,
  });
  // Parts go first, so that the entry never names one that is not there yet.
  const isPart = ({ path }) => Number(path.startsWith(join(ASSETS, "part-")));
  for (const file of outputFiles.toSorted((a, b) => isPart(b) - isPart(a))) publish(file.path, file.contents);

  const current = new Set(outputFiles.map(({ path }) => path));
  for (const name of readdirSync(ASSETS)) {
    if (!current.has(join(ASSETS, name))) rmSync(join(ASSETS, name), { force: true });
  }
}

/** One file with its script and styles inside, because a chat host loads it with no origin to fetch from. */
async function buildCard() {
  const entryPoints = [join(WEB, "card", "main.tsx"), join(WEB, "card", "card.css")];
  if (!entryPoints.every(existsSync)) return;
  const { outputFiles } = await build({ ...OPTIONS, entryPoints, outdir: STAGING, format: "iife" });
  const built = (name) => outputFiles.find(({ path }) => path === join(STAGING, name)).text;
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Wattsmith workout</title>
<style>${built("card.css")}</style>
</head>
<body>
<div id="card"></div>
<script>${built("main.js")}</script>
</body>
</html>
`;
  publish(join(PUBLIC, "card.html"), html);
}

async function buildSkills() {
  if (!existsSync(join(ROOT, "scripts", "lib", "skill-zips.mjs"))) return;
  const { buildSkillZips } = await import("./lib/skill-zips.mjs");
  await buildSkillZips();
}

await Promise.all([buildDashboard(), buildCard(), buildSkills()]);
