import { utf8 } from "../shared/bytes.ts";
import { Failure } from "../shared/failure.ts";

export interface OAuthStorage {
  OAUTH_KV: Pick<KVNamespace, "get" | "put" | "delete" | "list">;
}

const LONGEST_KEY_BYTES = 512;

/**
 * KV as the OAuth library is given it. The library builds keys from what a caller sent, and KV throws on a long one,
 * so such a key reads as missing. Whatever else KV throws is an outage, and so a 503.
 */
export function oauthStorage(kv: KVNamespace): OAuthStorage {
  const guarded =
    (method: keyof OAuthStorage["OAUTH_KV"]) =>
    async (...args: unknown[]) => {
      if (method === "get" && utf8(String(args[0])).length > LONGEST_KEY_BYTES) return null;
      try {
        return await Reflect.apply(kv[method], kv, args);
      } catch (cause) {
        const failure = new Failure("unavailable", "The store of sign-ins is unavailable, so try again shortly.");
        failure.cause = cause;
        throw failure;
      }
    };
  return { OAUTH_KV: { get: guarded("get"), put: guarded("put"), delete: guarded("delete"), list: guarded("list") } };
}
