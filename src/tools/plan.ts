import type { Tool } from "./define.ts";

export const planTools: Tool[] = [];
