// An app whose client id is a URL is described by the document there, which is fetched at every sign-in and refresh.
// Its host may be down, or take the Worker for a bot and answer 403. The library's own spare copy does not cover a 403,
// and any stranger could make it write one, so we keep ours, for apps that a user has let in.
import { CimdFetchError } from "@cloudflare/workers-oauth-provider";
import { type Issuer, oauthApi } from "./oauth.ts";

const KEPT_SECONDS = 30 * 24 * 3600;

/** Where the library looks for a client, once it is told not to fetch documents. */
const keyOf = (clientId: string): string => `client:${clientId}`;

/** Call it once tokens have been issued. A document that cannot be had just now leaves the earlier copy in place. */
export async function keepClient(issuer: Issuer, clientId: string): Promise<void> {
  if (issuer.usesKeptClients || !clientId.startsWith("https://")) return;
  try {
    const client = await oauthApi(issuer).lookupClient(clientId);
    await issuer.storage.OAUTH_KV.put(keyOf(clientId), JSON.stringify(client), { expirationTtl: KEPT_SECONDS });
  } catch (error) {
    if (!(error instanceof CimdFetchError)) throw error;
  }
}

/** Runs `attempt`, and again on the kept copy if it could not get the client's document. 410 withdraws a document. */
export async function orWithKeptClient<Result>(
  issuer: Issuer,
  attempt: (issuer: Issuer) => Promise<Result>,
): Promise<Result> {
  try {
    return await attempt(issuer);
  } catch (error) {
    if (!(error instanceof CimdFetchError) || error.detail.endsWith("HTTP 410")) throw error;
    if (!(await issuer.storage.OAUTH_KV.get(keyOf(error.metadataUrl)))) throw error;
    return attempt({ ...issuer, usesKeptClients: true });
  }
}
