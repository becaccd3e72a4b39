import type { Tool } from "./define.ts";

export const fileTools: Tool[] = [];
