import type { Tool } from "../define.ts";

export const coachingTools: Tool[] = [];
