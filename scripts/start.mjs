// `npm start`: everything from a fresh clone to a signed-in dashboard. package.json runs this with `exec`, or the
// shell in between would swallow the signals that npm passes on; the part after `||` is for Windows, which has none.

import { join } from "node:path";
import { install } from "./lib/install.mjs";
import { bundleWorker, serve } from "./lib/local-server.mjs";
import { randomSecret, readSecrets, STATE_DIR, saveSecrets } from "./lib/secrets.mjs";

const SETTINGS = [
  "ADMIN_TOKEN",
  "SECRET_KEY",
  "REQUIRE_AUTH",
  "RATE_LIMIT",
  "PLAN_DAYS_BACK",
  "PLAN_DAYS_AHEAD",
  "PLAN_MAX_WORKOUTS",
  "INTERVALS_BASE_URL",
];

const secretsFile = join(STATE_DIR, "secrets.json");

function readPort() {
  const port = process.env.PORT || "8787";
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`PORT must be a number up to 65535, not "${port}".`);
  return Number(port);
}

function loadSecrets() {
  return (
    readSecrets(secretsFile) ?? saveSecrets(secretsFile, { ADMIN_TOKEN: randomSecret(), SECRET_KEY: randomSecret() })
  );
}

function callAs(token, url, init) {
  return fetch(url, { ...init, headers: { Authorization: `Bearer ${token}` } });
}

/** The first user's token, or null if it has been replaced or there is no admin token to make one with. */
async function firstUserToken(origin, secrets, adminToken) {
  if (secrets.token) return (await callAs(secrets.token, `${origin}/api/me`)).ok ? secrets.token : null;
  if (!adminToken) return null;
  const reply = await callAs(adminToken, `${origin}/api/users`, { method: "POST", body: '{"name":"Athlete"}' });
  if (!reply.ok) throw new Error(`The first user could not be created: ${await reply.text()}`);
  return saveSecrets(secretsFile, { ...secrets, token: (await reply.json()).token }).token;
}

function banner(origin, token) {
  const header = token ? ` -H 'Authorization: Bearer ${token}'` : "";
  const spec =
    '{"name":"Tempo","ftp":250,"blocks":[{"type":"steady","duration":"45m","power_pct":80,"role":"interval"}]}';
  return `
Wattsmith is running. Stop it with Ctrl+C.

  Dashboard  ${origin}/${token ? `#token=${token}` : ""}
  MCP        ${origin}/mcp
  Token      ${token ?? "not known here; use the one you have, or reset it with the admin token (docs/accounts.md)"}
  Secrets    ${secretsFile}

  curl ${origin}/api/tools/render_zwo${header} -d '{"spec":${spec}}'
`;
}

async function start() {
  const port = readPort();
  install();
  const secrets = loadSecrets();
  const settings = { ADMIN_TOKEN: secrets.ADMIN_TOKEN, SECRET_KEY: secrets.SECRET_KEY, RATE_LIMIT: "off" };
  for (const name of SETTINGS) if (process.env[name] !== undefined) settings[name] = process.env[name];

  console.error("Building...");
  const { origin } = await serve({ script: bundleWorker(), settings, stateDir: STATE_DIR, port }).catch((error) => {
    const isTaken = error.code === "ERR_ADDRESS_IN_USE" || /address already in use/i.test(error.message);
    throw isTaken
      ? new Error(`Port ${port} is in use. Stop what is on it, or choose another: PORT=8788 npm start`)
      : error;
  });
  console.log(banner(origin, await firstUserToken(origin, secrets, settings.ADMIN_TOKEN)));
}

// Miniflare stops workerd as this process exits, and every acknowledged write is on disk already.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));

await start().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
