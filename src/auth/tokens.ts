import { toHex, utf8 } from "../shared/bytes.ts";
import type { Database } from "../store/database.ts";
import { type User, userByTokenHash } from "../store/users.ts";

const TOKEN = /^wk_[0-9a-f]{64}$/;

export async function sha256(text: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(text)));
}

/** 32 random bytes, in hex. */
export function randomSecret(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}

/** Whether this has the form of a user's own token, as opposed to one that OAuth issued. */
export function isOwnToken(token: string): boolean {
  return TOKEN.test(token);
}

/** The token is shown once. Only its hash is stored. */
export async function mintToken(): Promise<{ token: string; hash: string }> {
  const token = `wk_${randomSecret()}`;
  return { token, hash: toHex(await sha256(token)) };
}

export async function userOfToken(db: Database, token: string): Promise<User | null> {
  return isOwnToken(token) ? userByTokenHash(db, toHex(await sha256(token))) : null;
}

/** In constant time. Comparing digests hides the secret's length too. */
export async function isSameSecret(given: string, secret: string): Promise<boolean> {
  const [a, b] = await Promise.all([sha256(given), sha256(secret)]);
  return a.reduce((difference, byte, index) => difference | (byte ^ (b[index] ?? 0)), 0) === 0;
}
