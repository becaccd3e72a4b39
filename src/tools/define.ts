import * as z from "zod";
import type { JsonObject } from "../shared/json.ts";
import { parseArguments } from "./arguments.ts";
import type { ToolContext } from "./context.ts";
import { type PublishedSchema, publishSchema } from "./published-schema.ts";

/** A linked Intervals.icu account is reached through a Wattsmith account, except on the command line. */
type Needs = "nothing" | "account" | "intervals";

/** What a call does to the user's data. Hosts decide from it whether to ask first. */
const EFFECTS = {
  reads: { readOnlyHint: true, destructiveHint: false, idempotentHint: true },
  /** Adds something each time it is called. */
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: false },
  /** Adds something, and a retry adds nothing more. */
  ensures: { readOnlyHint: false, destructiveHint: false, idempotentHint: true },
  /** Replaces or removes what was there, and a retry changes nothing more. */
  overwrites: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  /** Replaces what was there, and does so afresh on a retry. */
  recreates: { readOnlyHint: false, destructiveHint: true, idempotentHint: false },
} as const;

type Annotations = Record<"readOnlyHint" | "destructiveHint" | "idempotentHint" | "openWorldHint", boolean>;

interface Traits {
  name: string;
  title: string;
  description: string;
  needs: Needs;
  /** The result is drawn as a card, in hosts that show MCP Apps. */
  card?: boolean;
  /** The result's fields that hold a file, which the limit on a result's length leaves aside. */
  fileFields?: readonly string[];
  /** The result's field that serves as the MCP text content, in place of the whole result as JSON. */
  textField?: string;
}

interface Definition<Shape extends z.ZodRawShape> extends Traits {
  effect: keyof typeof EFFECTS;
  input: Shape;
  run(args: z.output<z.ZodObject<Shape>>, context: ToolContext): object | Promise<object>;
}

export interface Tool extends Traits {
  annotations: Annotations;
  inputSchema: PublishedSchema;
  /** Checks the arguments and runs. Call it through `callTool`, which also applies the limits. */
  run(args: unknown, context: ToolContext): Promise<JsonObject>;
}

/** The schemas are built here, at start-up, where they cost no request any CPU time. */
export function defineTool<Shape extends z.ZodRawShape>({ effect, input, run, ...traits }: Definition<Shape>): Tool {
  const schema = z.strictObject(input);
  const inputSchema = publishSchema(schema);
  return {
    ...traits,
    annotations: { ...EFFECTS[effect], openWorldHint: traits.needs === "intervals" },
    inputSchema,
    run: async (args, context) => (await run(parseArguments(args, schema, inputSchema), context)) as JsonObject,
  };
}

/** Published as an object and passed on untouched, for a reader that has better messages than a schema could give. */
export const jsonObject = z.unknown().meta({ type: "object" });
