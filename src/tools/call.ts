import { outputTooLarge } from "../formats/output.ts";
import { utf8 } from "../shared/bytes.ts";
import { Failure } from "../shared/failure.ts";
import { isObject, type JsonObject } from "../shared/json.ts";
import { LIMITS } from "../shared/limits.ts";
import { parseIfJson } from "./arguments.ts";
import { createContext, type Surroundings } from "./context.ts";
import type { Tool } from "./define.ts";

interface ToolReply {
  result: JsonObject;
  /** The result, serialised once for every surface. */
  json: string;
}

/** Whether this call must be signed in. A surface asks before it runs anything, so that it can start sign-in. */
export function needsAccount(tool: Tool, args: unknown): boolean {
  if (tool.needs !== "nothing") return true;
  const given = typeof args === "string" ? parseIfJson(args) : args;
  return isObject(given) && typeof given.spec_name === "string";
}

/** The one way that a tool is run, whatever the surface. Throws a `Failure` to refuse. */
export async function callTool(tool: Tool, args: unknown, surroundings: Surroundings): Promise<ToolReply> {
  const result = await tool.run(args, createContext(surroundings));
  const json = JSON.stringify(result);
  if (json.length > LIMITS.resultChars) checkSize(tool, result, json);
  return { result, json };
}

/** What a client that reads no structured content is shown. */
export function replyText({ textField }: Tool, { result, json }: ToolReply): string {
  const text = textField && result[textField];
  return typeof text === "string" ? text : json;
}

/** Tools page their own results; this is the backstop. A write has happened by now, so it is never reported as failed. */
function checkSize({ name, annotations, fileFields = [] }: Tool, result: JsonObject, json: string): void {
  if (!annotations.readOnlyHint) return;
  // A UTF-16 unit takes at most three bytes.
  if (json.length * 3 > LIMITS.outputBytes && utf8(json).length > LIMITS.outputBytes) throw outputTooLarge();
  const rest = Object.entries(result).filter(([field]) => !fileFields.includes(field));
  if (JSON.stringify(Object.fromEntries(rest)).length > LIMITS.resultChars) {
    throw new Failure(
      "too_large",
      `The result of ${name} is over the limit of ${LIMITS.resultChars} characters; ask for less.`,
    );
  }
}
