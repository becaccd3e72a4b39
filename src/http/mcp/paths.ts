/** The MCP URLs. Each is also an OAuth resource. */
export const MCP_PATHS = ["/mcp", "/mcp/render", "/mcp/workouts", "/mcp/all"] as const;

export type McpPath = (typeof MCP_PATHS)[number];

/** Allows for the trailing slash that people paste. */
export function mcpPathOf(path: string): McpPath | undefined {
  return MCP_PATHS.find((known) => path === known || path === `${known}/`);
}
