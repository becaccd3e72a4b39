import type { Tool } from "../define.ts";

export const streamTools: Tool[] = [];
