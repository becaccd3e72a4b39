// Signed links let a chat hand over a file. One opens one URL for one user, until it expires or their token is replaced.
import { toHex, utf8 } from "../shared/bytes.ts";
import { Failure } from "../shared/failure.ts";
import type { Database } from "../store/database.ts";
import { type User, userById } from "../store/users.ts";
import { deriveKey } from "./keys.ts";
import { isSameSecret } from "./tokens.ts";

const DAY_SECONDS = 86_400;
const SIGNATURE_BYTES = 16;

/** The link lasts one to two days: it ends at a UTC midnight, so that asking again gives the same link. */
export async function signLink(url: URL, user: User, secret: string, now: Date): Promise<string> {
  const link = new URL(url);
  link.searchParams.set("user", user.id);
  link.searchParams.set("expires", `${(Math.floor(now.getTime() / 1000 / DAY_SECONDS) + 2) * DAY_SECONDS}`);
  link.searchParams.set("sig", await signatureOf(link, user, secret));
  return link.href;
}

export function isSignedLink(url: URL): boolean {
  return url.searchParams.has("sig");
}

/** The user that a link was signed for. Throws for a link that is altered, revoked or expired. */
export async function userOfLink(url: URL, db: Database, secret: string | null, now: Date): Promise<User> {
  const user = secret === null ? null : await userById(db, url.searchParams.get("user") ?? "");
  const given = url.searchParams.get("sig") ?? "";
  if (!user || secret === null || !(await isSameSecret(given, await signatureOf(url, user, secret)))) {
    throw new Failure("forbidden", "This link has been altered or revoked; ask for a new one.");
  }
  if (Number(url.searchParams.get("expires")) * 1000 <= now.getTime()) {
    throw new Failure("forbidden", "This link has expired; ask for a new one.");
  }
  return user;
}

/** Chat apps append tracking parameters to links that they open. */
const UNSIGNED = /^(?:sig$|utm_)/;

async function signatureOf(url: URL, user: User, secret: string): Promise<string> {
  const query = [...url.searchParams].filter(([name]) => !UNSIGNED.test(name));
  const signed = utf8(JSON.stringify([user.generation, url.pathname, query]));
  const signature = await crypto.subtle.sign("HMAC", await deriveKey(secret, "links", "sign"), signed);
  return toHex(new Uint8Array(signature, 0, SIGNATURE_BYTES));
}
