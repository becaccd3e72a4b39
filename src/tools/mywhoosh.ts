import type { Tool } from "./define.ts";

export const mywhooshTools: Tool[] = [];
