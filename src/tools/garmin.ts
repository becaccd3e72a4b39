import type { Tool } from "./define.ts";

export const garminTools: Tool[] = [];
