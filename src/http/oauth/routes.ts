import { Hono } from "hono";
import { authorizationServer, type Checks } from "../../auth/oauth.ts";
import { refreshOnce } from "../../auth/shared-refresh.ts";
import { Failure } from "../../shared/failure.ts";
import { KIB } from "../../shared/limits.ts";
import { PRODUCT } from "../../shared/product.ts";
import { readBytes } from "../body.ts";
import type { AppContext, AppEnv } from "../env.ts";
import { failureOf } from "../errors.ts";
import { MCP_PATHS, mcpPathOf } from "../mcp/paths.ts";
import { limitRegistrations, limitRequests } from "../rate-limits.ts";
import { consentRoutes } from "./consent.ts";
import { canonicaliseResource, issuerOf, RESOURCE_METADATA } from "./issuer.ts";

/** Anyone may register, and what they send is stored. Real registrations are below 1 KiB. */
const LONGEST_BODY = 16 * KIB;

const endpoints = new Hono<AppEnv>()
  .post("/oauth/register", register)
  .post("/oauth/token", issueOrRevoke)
  .onError(oauthError);

export const oauthRoutes = new Hono<AppEnv>()
  .get(`${RESOURCE_METADATA}/*`, describeResource)
  .get("/.well-known/oauth-authorization-server", (c) => askLibrary(c))
  .route("/", endpoints)
  .route("/", consentRoutes);

function describeResource(c: AppContext): Response | Promise<Response> {
  const path = mcpPathOf(c.req.path.slice(RESOURCE_METADATA.length) || MCP_PATHS[0]);
  if (!path) return c.notFound();
  const { origin } = new URL(c.req.url);
  return c.json({
    resource: origin + path,
    resource_name: PRODUCT.title,
    authorization_servers: [origin],
    bearer_methods_supported: ["header"],
  });
}

function askLibrary(c: AppContext, body?: string, checks?: Checks): Promise<Response> {
  const issuer = issuerOf(c);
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
  const response = await askLibrary(c, await readBody(c), {
    beforeRegistering() {
      allowed = limitRegistrations(c);
      return allowed;
    },
  });
  await allowed;
  return response;
}

async function issueOrRevoke(c: AppContext): Promise<Response> {
  const form = new URLSearchParams(await readBody(c));
  canonicaliseResource(form);
  if (form.get("grant_type") !== "refresh_token") return askLibrary(c, `${form}`);
  return refreshOnce(issuerOf(c), form.get("refresh_token") ?? "", (beforeRefreshing) =>
    askLibrary(c, `${form}`, { beforeRefreshing }),
  );
}

/** OAuth clients read `error` as a code. Told that trouble is temporary, they keep their tokens. */
function oauthError(error: unknown, c: AppContext): Response {
  const { status, message, details } = failureOf(error, c);
  if (typeof details.retry_after_s === "number") c.header("Retry-After", `${details.retry_after_s}`);
  const code = status === 429 || status >= 500 ? "temporarily_unavailable" : "invalid_request";
  return c.json({ error: code, error_description: message, ...details }, status);
}
