import * as z from "zod";
import { Failure } from "../shared/failure.ts";
import { quote } from "../shared/json.ts";
import { defineTool, type Tool } from "./define.ts";
import generated from "./skills.generated.json";

interface Skill {
  name: string;
  description: string;
  instructions: string;
}

/** Edit skills/<name>/SKILL.md, not the JSON: `npm run build` writes it. */
export const SKILLS: Skill[] = generated;

const NAMES = SKILLS.map(({ name }) => name);

const getSkill = defineTool({
  name: "get_skill",
  title: "Read a procedure",
  description:
    "Steps to follow before you put a workout on Garmin Connect or MyWhoosh, or plan a week. " +
    `name: ${NAMES.join("|")}; omit it to list them.`,
  needs: "nothing",
  effect: "reads",
  input: { name: z.string().optional() },
  run({ name = "" }) {
    const wanted = name.trim().toLowerCase().replace(/[ _]/g, "-");
    if (wanted === "") return { ok: true, skills: SKILLS.map(({ name, description }) => ({ name, description })) };
    const skill = SKILLS.find((candidate) => candidate.name === wanted);
    if (skill) return { ok: true, ...skill };
    const message = `No skill is named ${quote(name)}; the skills are ${NAMES.join(", ")}.`;
    throw new Failure("not_found", message, [], { available: NAMES });
  },
});

export const skillTools: Tool[] = [getSkill];
