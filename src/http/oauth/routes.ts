import { CimdFetchError } from "@cloudflare/workers-oauth-provider";
import { Hono } from "hono";
import { keepClient, orWithKeptClient } from "../../auth/kept-clients.ts";
import { authorizationServer, type Checks, type Issuer } from "../../auth/oauth.ts";
import { refreshOnce } from "../../auth/shared-refresh.ts";
import { Failure } from "../../shared/failure.ts";
import { isObject } from "../../shared/json.ts";
import { KIB } from "../../shared/limits.ts";
import { PRODUCT } from "../../shared/product.ts";
import { parseIfJson } from "../../tools/arguments.ts";
import { readBytes } from "../body.ts";
import type { AppContext, AppEnv } from "../env.ts";
import { failureOf, replyFailure } from "../errors.ts";
import { MCP_PATHS, type McpPath, mcpPathOf } from "../mcp/paths.ts";
import { limitRegistrations, limitRequests } from "../rate-limits.ts";
import { consentRoutes } from "./consent.ts";
import { canonicaliseResource, issuerOf, RESOURCE_METADATA } from "./issuer.ts";

/** Anyone may register, and what they send is stored. Real registrations are below 1 KiB. */
const LONGEST_BODY = 16 * KIB;
const SERVER_METADATA = "/.well-known/oauth-authorization-server";

const endpoints = new Hono<AppEnv>()
  .post("/oauth/register", register)
  .post("/oauth/token", issueOrRevoke)
  .onError(oauthError);

export const oauthRoutes = new Hono<AppEnv>()
  .get(`${RESOURCE_METADATA}/*`, describeResource)
  .get(`${SERVER_METADATA}/*`, describeServer)
  .route("/", endpoints)
  .route("/", consentRoutes);

/** Clients look for either document under the path of their MCP URL, and then without one. */
function pathAfter(prefix: string, c: AppContext): McpPath | undefined {
  const rest = c.req.path.slice(prefix.length);
  return rest === "" || rest === "/" ? MCP_PATHS[0] : mcpPathOf(rest);
}

function describeServer(c: AppContext): Response | Promise<Response> {
  if (!pathAfter(SERVER_METADATA, c)) return c.notFound();
  const issuer = issuerOf(c);
  const request = new Request(issuer.origin + SERVER_METADATA);
  return authorizationServer(issuer).fetch(request, issuer.storage, c.executionCtx as ExecutionContext);
}

function describeResource(c: AppContext): Response | Promise<Response> {
  const path = pathAfter(RESOURCE_METADATA, c);
  if (!path) return c.notFound();
  const { origin } = new URL(c.req.url);
  return c.json({
    resource: origin + path,
    resource_name: PRODUCT.title,
    authorization_servers: [origin],
    bearer_methods_supported: ["header"],
  });
}

function askLibrary(c: AppContext, issuer: Issuer, body: string, checks: Checks): Promise<Response> {
  const headers = new Headers(c.req.raw.headers);
  headers.delete("Content-Length");
  const request = new Request(c.req.url, { method: c.req.method, headers, body });
  return authorizationServer(issuer, checks).fetch(request, issuer.storage, c.executionCtx as ExecutionContext);
}

async function readBody(c: AppContext): Promise<string> {
  const bytes = await readBytes(c.req.raw);
  await limitRequests(c, null);
  if (bytes.length <= LONGEST_BODY) return new TextDecoder().decode(bytes);
  throw new Failure("too_large", `The request body is over this endpoint's limit of ${LONGEST_BODY / KIB} KiB.`);
}

async function register(c: AppContext): Promise<Response> {
  // The library turns whatever a check throws into a bare 500, so the refusal is kept and thrown again.
  let allowed: Promise<void> | undefined;
  const response = await askLibrary(c, issuerOf(c), withoutBlanks(await readBody(c)), {
    beforeRegistering() {
      allowed = limitRegistrations(c);
      return allowed;
    },
  });
  await allowed;
  return response;
}

/** Some clients send null or "" for each field that they leave unset, which the library would refuse. */
function withoutBlanks(body: string): string {
  const metadata = parseIfJson(body);
  if (!isObject(metadata)) return body;
  return JSON.stringify(metadata, (_, value) => (value === null || value === "" ? undefined : value));
}

async function issueOrRevoke(c: AppContext): Promise<Response> {
  const form = new URLSearchParams(await readBody(c));
  canonicaliseResource(form, new URL(c.req.url).origin);
  // We have no scopes, and the library would refuse a refresh that names one which the sign-in did not.
  form.delete("scope");
  const send = (checks: Checks): Promise<Response> =>
    orWithKeptClient(issuerOf(c), async (issuer) => {
      const response = await askLibrary(c, issuer, `${form}`, checks);
      if (response.ok && form.get("grant_type")) {
        c.executionCtx.waitUntil(keepClient(issuer, form.get("client_id") ?? "").catch((error) => failureOf(error, c)));
      }
      return response;
    });
  if (form.get("grant_type") !== "refresh_token") return send({});
  return refreshOnce(issuerOf(c), form.get("refresh_token") ?? "", (beforeRefreshing) => send({ beforeRefreshing }));
}

/** OAuth clients read `error` as a code. Told that trouble is temporary, they keep their tokens. */
function oauthError(error: unknown, c: AppContext): Response {
  if (error instanceof CimdFetchError) {
    const description = "The client's metadata document could not be fetched or is not valid.";
    return c.json({ error: "invalid_client", error_description: description }, 401);
  }
  const { status, message, details } = replyFailure(error, c);
  const code = status === 429 || status >= 500 ? "temporarily_unavailable" : "invalid_request";
  return c.json({ error: code, error_description: message, ...details }, status);
}
