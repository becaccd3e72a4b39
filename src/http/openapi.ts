// The OpenAPI document. The tools come from their table, and a test holds the other routes to the router.
import { FORMAT_NAMES } from "../formats/table.ts";
import type { JsonObject } from "../shared/json.ts";
import { PRODUCT } from "../shared/product.ts";
import type { Tool } from "../tools/define.ts";
import { TOOL_SETS, TOOLS_BY_NAME } from "../tools/table.ts";

const SECURITY = {
  open: [],
  optional: [{}, { token: [] }],
  user: [{ token: [] }],
  owner: [{ ownToken: [] }],
  admin: [{ adminToken: [] }],
};

interface Route {
  /** The method and path, as `GET /api/users/{id}`. */
  at: string;
  id: string;
  access: keyof typeof SECURITY;
  summary: string;
  query?: Record<string, JsonObject>;
  requiredQuery?: string;
  body?: JsonObject;
  creates?: true;
  givesFile?: true;
}

const TEXT = { type: "string" };
const DATE = { type: "string", format: "date" };
const FORMAT = { type: "string", enum: FORMAT_NAMES };
const BYTES = { "application/octet-stream": {} };

const json = (schema: unknown): JsonObject => ({ "application/json": { schema } });
const WORKOUT = json(TOOLS_BY_NAME.get("create_workout")?.inputSchema);
const ENTRY = "/api/workouts/{date}/{id}";

const ROUTES: Route[] = [
  { at: "GET /api/health", id: "health", access: "open", summary: "Whether the Worker answers" },
  { at: "GET /api/openapi.json", id: "openapi", access: "open", summary: "This document" },
  { at: "GET /api/tools", id: "tools", access: "open", summary: "Every tool, with its input schema" },
  {
    at: "POST /api/convert",
    id: "convert",
    access: "optional",
    summary: "Convert any readable file; X-Warnings lists what was lost",
    query: { to: FORMAT, ftp: { type: "number" }, filename: TEXT },
    requiredQuery: "to",
    body: BYTES,
    givesFile: true,
  },
  {
    at: "GET /download/{format}",
    id: "download",
    access: "open",
    summary: "A saved spec as a file, by the signed download_url of a tool result",
    givesFile: true,
  },
  {
    at: "GET /api/workouts",
    id: "plan",
    access: "user",
    summary: "The plan, with weekly totals",
    query: { from: DATE, to: DATE, cursor: TEXT },
  },
  { at: "POST /api/workouts", id: "planAdd", access: "user", summary: "Plan a workout", body: WORKOUT, creates: true },
  { at: `GET ${ENTRY}`, id: "planRead", access: "user", summary: "A planned workout" },
  {
    at: `PUT ${ENTRY}`,
    id: "planReplace",
    access: "user",
    summary: "Replace or move a planned workout",
    body: WORKOUT,
  },
  { at: `DELETE ${ENTRY}`, id: "planDelete", access: "user", summary: "Delete a planned workout" },
  {
    at: "GET /export/{name}",
    id: "planExport",
    access: "user",
    summary: "A planned workout as a file named <date>-<id>.<extension>; a signed link needs no token",
    query: { token: TEXT },
    givesFile: true,
  },
  { at: "GET /api/me", id: "me", access: "user", summary: "Who the token belongs to" },
  { at: "GET /api/me/export", id: "meExport", access: "owner", summary: "All of your data" },
  { at: "POST /api/me/token", id: "meToken", access: "owner", summary: "Replace your token" },
  { at: "GET /api/me/connections", id: "connections", access: "owner", summary: "Your connected apps" },
  { at: "DELETE /api/me/connections/{id}", id: "disconnect", access: "owner", summary: "Disconnect an app" },
  { at: "GET /api/me/intervals", id: "link", access: "owner", summary: "Your Intervals.icu link" },
  {
    at: "PUT /api/me/intervals",
    id: "linkSet",
    access: "owner",
    summary: "Link Intervals.icu",
    body: json({ type: "object", properties: { api_key: TEXT, athlete_id: TEXT }, required: ["api_key"] }),
  },
  { at: "DELETE /api/me/intervals", id: "linkDelete", access: "owner", summary: "Unlink Intervals.icu" },
  {
    at: "POST /api/users",
    id: "userAdd",
    access: "admin",
    summary: "Create a user",
    body: json({ type: "object", properties: { name: TEXT } }),
    creates: true,
  },
  { at: "GET /api/users", id: "users", access: "admin", summary: "List users", query: { cursor: TEXT } },
  { at: "POST /api/users/{id}/token", id: "userToken", access: "admin", summary: "Reset a user's token" },
  { at: "DELETE /api/users/{id}", id: "userDelete", access: "admin", summary: "Delete a user and their data" },
];

const responses = (status: string, success: string): JsonObject => ({
  [status]: { $ref: `#/components/responses/${success}` },
  default: { $ref: "#/components/responses/Failure" },
});

function routeOperation({
  at,
  id,
  access,
  summary,
  query = {},
  requiredQuery,
  body,
  creates,
  givesFile,
}: Route): JsonObject {
  const parameters = [
    ...[...at.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: "path", required: true, schema: TEXT })),
    ...Object.entries(query).map(([name, schema]) => ({ name, in: "query", required: name === requiredQuery, schema })),
  ];
  return {
    operationId: id,
    summary,
    security: SECURITY[access],
    ...(parameters.length > 0 && { parameters }),
    ...(body && { requestBody: { required: true, content: body } }),
    responses: responses(creates ? "201" : "200", givesFile ? "File" : "Result"),
  };
}

function toolOperation({ name, title, description, needs, inputSchema }: Tool, set: string): JsonObject {
  return {
    operationId: name,
    summary: title,
    description,
    tags: [set],
    security: SECURITY[needs === "nothing" ? "optional" : "user"],
    requestBody: { content: json(inputSchema) },
    responses: responses("200", "Result"),
  };
}

function paths(): Record<string, JsonObject> {
  const byPath: Record<string, JsonObject> = {};
  for (const [set, tools] of Object.entries(TOOL_SETS)) {
    for (const tool of tools) byPath[`/api/tools/${tool.name}`] = { post: toolOperation(tool, set) };
  }
  for (const route of ROUTES) {
    const [method = "", path = ""] = route.at.split(" ");
    byPath[path] = { ...byPath[path], [method.toLowerCase()]: routeOperation(route) };
  }
  return byPath;
}

const bearer = (description: string): JsonObject => ({ type: "http", scheme: "bearer", description });

export const OPENAPI = {
  openapi: "3.1.0",
  info: {
    title: PRODUCT.title,
    version: PRODUCT.version,
    description: "Each tool's reply here is exactly its structuredContent over MCP at /mcp.",
    license: { name: "MIT", identifier: "MIT" },
  },
  paths: paths(),
  components: {
    securitySchemes: {
      token: bearer("A user's wk_ token, or an OAuth access token."),
      ownToken: bearer("A user's wk_ token."),
      adminToken: bearer("The server's ADMIN_TOKEN."),
    },
    responses: {
      Result: { description: "The result.", content: json({ type: "object" }) },
      File: { description: "The file, as an attachment.", content: BYTES },
      Failure: {
        description: "A refusal. errors lists each finding as `path: reason`.",
        content: json({
          type: "object",
          required: ["ok", "error"],
          properties: { ok: { const: false }, error: TEXT, errors: { type: "array", items: TEXT } },
        }),
      },
    },
  },
};
