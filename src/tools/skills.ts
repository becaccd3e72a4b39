import type { Tool } from "./define.ts";

export const skillTools: Tool[] = [];
