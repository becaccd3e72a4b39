// An OAuth client and its user's browser, by hand, over any `fetch`.
export const REDIRECT = "https://app.test/callback";
// The example pair of RFC 7636, appendix B.
const VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

type Send = (url: string, init?: RequestInit) => Promise<Response>;
/** A null leaves out a field that would otherwise be sent. */
type Fields = Record<string, string | null>;

const encode = (fields: Fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== null));

export const redirectOf = (response: Response) =>
  Object.fromEntries(new URL(response.headers.get("Location")).searchParams);

export async function openConsent(send: Send, url: string) {
  const response = await send(url, { redirect: "manual" });
  const html = await response.text();
  const inputs = [...html.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
  const hidden = Object.fromEntries(inputs.map(([, name, value]) => [name, value]));
  const ownCookie = response.headers.get("Set-Cookie")?.split(";")[0] ?? "";
  const submit = (fields: Fields, cookie = ownCookie) =>
    send(new URL("/authorize", url).href, {
      method: "POST",
      redirect: "manual",
      headers: { Cookie: cookie },
      body: encode({ ...hidden, decision: "approve", ...fields }),
    });
  return { response, html, hidden, cookie: ownCookie, submit };
}

export function oauthApp(send: Send, origin: string, clientId: string, redirect = REDIRECT) {
  const authorizeUrl = (fields: Fields = {}) =>
    `${origin}/authorize?${encode({
      response_type: "code",
      client_id: clientId,
      redirect_uri: redirect,
      state: "a&b",
      code_challenge: CHALLENGE,
      code_challenge_method: "S256",
      resource: `${origin}/mcp`,
      ...fields,
    })}`;
  const post = async (fields: Fields) => {
    const body = encode({ client_id: clientId, ...fields });
    const response = await send(`${origin}/oauth/token`, { method: "POST", body });
    return { status: response.status, body: JSON.parse((await response.text()) || "{}") };
  };
  const consent = (fields?: Fields) => openConsent(send, authorizeUrl(fields));
  const code = async (token: string, fields?: Fields) =>
    redirectOf(await (await consent(fields)).submit({ token })).code;
  const exchange = (code: string, fields?: Fields) =>
    post({ grant_type: "authorization_code", code, redirect_uri: redirect, code_verifier: VERIFIER, ...fields });
  return {
    authorizeUrl,
    consent,
    code,
    exchange,
    signIn: async (token: string, fields?: Fields) => (await exchange(await code(token, fields))).body,
    refresh: (token: string, fields?: Fields) => post({ grant_type: "refresh_token", refresh_token: token, ...fields }),
    revoke: (token: string) => post({ token }),
  };
}

export function register(send: Send, origin: string, metadata: object = {}) {
  const client = { client_name: "Test app", redirect_uris: [REDIRECT], token_endpoint_auth_method: "none" };
  const headers = { "Content-Type": "application/json" };
  return send(`${origin}/oauth/register`, {
    method: "POST",
    headers,
    body: JSON.stringify({ ...client, ...metadata }),
  });
}

export async function registeredApp(send: Send, origin: string, metadata: object = {}) {
  const { client_id, redirect_uris } = await (await register(send, origin, metadata)).json();
  return oauthApp(send, origin, client_id, redirect_uris[0]);
}
