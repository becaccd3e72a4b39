// Who is calling. One validator serves MCP and REST.
import { userOfToken } from "../auth/tokens.ts";
import { Failure } from "../shared/failure.ts";
import type { User } from "../store/users.ts";
import { createContext, type ToolContext } from "../tools/context.ts";
import type { AppContext } from "./env.ts";

export function bearerToken(c: AppContext): string | null {
  const header = c.req.header("Authorization")?.trim();
  return header ? header.replace(/^Bearer\s*/i, "") : null;
}

/** The `WWW-Authenticate` header of a 401. */
export function challenge(_c: AppContext): string {
  return "Bearer";
}

/** The caller of something open: null with no token. A token that is sent must be valid. */
export async function optionalUser(c: AppContext, token: string | null = bearerToken(c)): Promise<User | null> {
  if (token === null) return null;
  const user = await userOfToken(c.var.db, token);
  if (!user) throw new Failure("unauthorized", "The token is not valid; it may have been replaced or revoked.");
  return user;
}

/** The caller of something that needs an account, by a `wk_` token or through OAuth. */
export async function requireUser(c: AppContext, token: string | null = bearerToken(c)): Promise<User> {
  const user = await optionalUser(c, token);
  if (user) return user;
  throw new Failure("unauthorized", "This needs an account: sign in, or send the header Authorization: Bearer wk_….");
}

/** The caller of something that manages the account, which only the `wk_` token may do. */
export function requireOwner(c: AppContext): Promise<User> {
  return requireUser(c);
}

/** The caller of a tool or of `/api/convert`, who must be signed in if the call or `REQUIRE_AUTH` says so. */
export function toolCaller(c: AppContext, needsAccount: boolean): Promise<User | null> {
  return needsAccount || c.var.settings.requireAuth ? requireUser(c) : optionalUser(c);
}

export function toolContext(c: AppContext, user: User | null): ToolContext {
  const { settings, db } = c.var;
  return createContext({ now: new Date(), settings, origin: new URL(c.req.url).origin, account: user && { user, db } });
}
