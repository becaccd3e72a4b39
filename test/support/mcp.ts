// MCP over the Worker inside workerd.
import { requestJson } from "./worker.ts";

export const rpc = (method: string, params?: unknown, id: unknown = 1) => ({ jsonrpc: "2.0", id, method, params });

export const toolCall = (name: string, args: unknown = {}, id: unknown = 1) =>
  rpc("tools/call", { name, arguments: args }, id);

export const mcp = (json: unknown, options = {}, path = "/mcp") => requestJson(path, { json, ...options });
