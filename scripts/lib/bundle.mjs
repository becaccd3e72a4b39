// Bundles that carry their own dependencies, and the licence notices that must travel with those.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./project.mjs";

/** `files` maps each output's name to its bytes; `packages` are the folders of the dependencies inside. */
export async function bundle(options) {
  const outdir = join(ROOT, "dist");
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // jsonc-parser's `main` is a UMD file whose imports no bundler can follow.
    mainFields: ["module", "main"],
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "error",
    ...options,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const nameOf = (path) => relative(outdir, path).replaceAll(sep, "/");
  return {
    files: Object.fromEntries(outputFiles.map(({ path, contents }) => [nameOf(path), contents])),
    packages: inputs.flatMap(packagesIn),
  };
}

/** The package that a file belongs to, and those that its own build inlined, as the MCP SDK's does with Ajv. */
function packagesIn(path) {
  const own = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path);
  if (!own) return [];
  const regions = readFileSync(join(ROOT, path), "utf8").matchAll(
    /^\/\/#region .*(node_modules\/(?:@[^/]+\/)?[^/]+)/gm,
  );
  return [own[0], ...Array.from(regions, (region) => region[1])];
}

/** The licence, and the notices for `packages`. */
export function legalFiles(packages) {
  const notices = [...new Set(packages)].sort().map((folder) => {
    const read = (file) => readFileSync(join(ROOT, folder, file), "utf8").trim();
    const { name, license, author } = JSON.parse(read("package.json"));
    const texts = readdirSync(join(ROOT, folder)).filter((file) => /^(?:licen[cs]e|notice|third.?party)/i.test(file));
    const terms =
      texts.sort().map(read).join("\n\n") ||
      `Copyright ${author?.name ?? author}. The package names its licence, and ships no text of it.`;
    return `${name} (${license})\n\n${terms}\n`;
  });
  const heading = "Wattsmith's bundles include these packages, each under its own licence.\n";
  return {
    LICENSE: readFileSync(join(ROOT, "LICENSE")),
    "THIRD-PARTY-NOTICES.txt": [heading, ...notices].join(`\n${"=".repeat(80)}\n`),
  };
}
