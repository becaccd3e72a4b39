import { SKILLS } from "./skills.ts";

interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments: { name: string; description: string; required: boolean }[];
  /** The text of the one user message. */
  render(args: Record<string, string | undefined>): string;
}

export const PROMPTS: Prompt[] = SKILLS.map(({ name, description, instructions }) => ({
  name,
  title: /^# (.+)/.exec(instructions)?.[1] ?? name,
  description,
  arguments: [{ name: "session", description: "The workout or week, in the athlete's own words.", required: false }],
  render({ session }) {
    const request = session?.trim() || "Not given yet. Take it from the conversation, or ask.";
    return `${instructions}\n\n## The athlete's request\n\n${request}`;
  },
}));
