// The page that a host shows for a tool's result (the MCP Apps extension). It is built into the static assets.
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { type JsonObject, quote } from "../../shared/json.ts";
import { RpcError } from "../../tools/mcp-methods.ts";
import type { AppContext } from "../env.ts";

const RESOURCE_NOT_FOUND = -32002;

export const CARD = {
  uri: "ui://wattsmith/card.html",
  name: "workout_card",
  title: "Workout card",
  description: "A workout's power profile, figures, warnings and download buttons.",
  mimeType: "text/html;profile=mcp-app",
  _meta: { ui: { prefersBorder: true } },
};

export async function readCard(c: AppContext, requested: unknown, isModern: boolean): Promise<JsonObject> {
  const { uri, mimeType, _meta } = CARD;
  if (requested !== uri) {
    const code = isModern || typeof requested !== "string" ? ErrorCode.InvalidParams : RESOURCE_NOT_FOUND;
    throw new RpcError(code, `There is no resource ${quote(requested)}; the only one is ${uri}.`);
  }
  // Assets answer /card.html with a redirect to this.
  const page = await c.env.ASSETS.fetch(new URL("/card", c.req.url));
  if (!page.ok) throw new Error(`The assets answered ${page.status} for the card; "npm run build" makes it.`);
  return { contents: [{ uri, mimeType, text: await page.text(), _meta }] };
}
