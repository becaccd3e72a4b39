// Secrets at rest. Each is bound to its owner, so a row copied to another user does not open.
import { fromBase64, toBase64Url, utf8 } from "../shared/bytes.ts";
import { deriveKey } from "./keys.ts";

const PURPOSE = "stored credentials";
const NONCE_BYTES = 12;

export async function seal(text: string, owner: string, secretKey: string): Promise<string> {
  const key = await deriveKey(secretKey, PURPOSE, "encrypt");
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const cipher = await crypto.subtle.encrypt({ name: "AES-GCM", iv, additionalData: utf8(owner) }, key, utf8(text));
  return `${toBase64Url(iv)}.${toBase64Url(new Uint8Array(cipher))}`;
}

/** Null if it was sealed for another owner or under another `SECRET_KEY`, or has been altered. */
export async function unseal(sealed: string, owner: string, secretKey: string): Promise<string | null> {
  const [iv, cipher] = sealed.split(".").map(fromBase64);
  if (!iv || !cipher) return null;
  const key = await deriveKey(secretKey, PURPOSE, "encrypt");
  try {
    const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv, additionalData: utf8(owner) }, key, cipher);
    return new TextDecoder().decode(plain);
  } catch {
    return null;
  }
}
