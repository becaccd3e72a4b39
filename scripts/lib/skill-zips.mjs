// Everything that is made from skills/<name>/SKILL.md.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { writeIfChanged, zipOf } from "./artefacts.mjs";
import { ROOT } from "./project.mjs";

const SKILLS = join(ROOT, "skills");

/** Each skill's whole file as `text`, its parsed `frontmatter`, and the `instructions` that follow it. */
export function readSkills() {
  const folders = readdirSync(SKILLS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders
    .map(({ name }) => name)
    .sort()
    .map((folder) => {
      const text = readFileSync(join(SKILLS, folder, "SKILL.md"), "utf8")
        .replace(/^\ufeff/, "")
        .replaceAll("\r\n", "\n");
      const parts = /^---\n(.*?)\n---\n(.*)$/s.exec(text);
      if (!parts) throw new Error(`skills/${folder}/SKILL.md must start with YAML between two --- lines.`);
      return { folder, text, frontmatter: parse(parts[1]), instructions: parts[2].trim() };
    });
}

/**
 * Refreshes the copy that prompts and `get_skill` serve. Wrangler cannot inline Markdown, and JSON keeps the Worker
 * one file that any bundler or test runner can load unconfigured.
 */
export function embedSkills() {
  const skills = readSkills().map(({ frontmatter: { name, description }, instructions }) => ({
    name,
    description,
    instructions,
  }));
  writeIfChanged(join(ROOT, "src", "tools", "skills.generated.json"), `${JSON.stringify(skills, null, 2)}\n`);
}

/** Writes `<name>.zip` for each skill and returns the names. What the server says is refreshed with them. */
export function buildSkillZips(outFolder = join(ROOT, "public", "skills")) {
  embedSkills();
  return readSkills().map(({ folder, text }) => {
    writeIfChanged(join(outFolder, `${folder}.zip`), zipOf({ [`${folder}/SKILL.md`]: text }));
    return folder;
  });
}
