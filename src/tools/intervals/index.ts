import type { Tool } from "../define.ts";

/** Those that need a key and no database, and so also run on the command line. */
export const standaloneCoachingTools: Tool[] = [];

export const coachingTools: Tool[] = [...standaloneCoachingTools];
