export interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments: { name: string; description: string; required: boolean }[];
  /** The text of the one user message. */
  render(args: Record<string, string | undefined>): string;
}

export const PROMPTS: Prompt[] = [];
