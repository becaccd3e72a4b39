// `npm run deploy`. Each step looks at what is there already, so after a failure the same command carries on.

import { spawnSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { install } from "./lib/install.mjs";
import { binOf, OFFLINE_ENV, ROOT } from "./lib/project.mjs";
import { randomSecret, readSecrets, STATE_DIR, saveSecrets } from "./lib/secrets.mjs";

const SECRETS = ["ADMIN_TOKEN", "SECRET_KEY"];

const secretsFile = join(STATE_DIR, "deployed-secrets.json");
const scratch = mkdtempSync(join(tmpdir(), "wattsmith-deploy-"));

/** `stdio: "inherit"` lets wrangler ask its questions, such as signing in. Otherwise its output is returned. */
function wrangler(args, { env, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    [process.env.WRANGLER_SCRIPT || binOf("wrangler"), ...args],
    { cwd: ROOT, encoding: "utf8", env: { ...process.env, ...OFFLINE_ENV, ...env }, ...options },
  );
  if (status === 0) return stdout;
  throw new Error(
    [`"wrangler ${args.slice(0, 2).join(" ")}" failed.`, error?.message, stdout, stderr].filter(Boolean).join("\n"),
  );
}

/** Wrangler may print a notice before the JSON. */
function listFrom(args) {
  const output = wrangler(args);
  const start = output.search(/^\[/m);
  if (start < 0) throw new Error(`"wrangler ${args.slice(0, 2).join(" ")}" printed no list:\n${output}`);
  return JSON.parse(output.slice(start));
}

/** Uploads the Worker, and gives its address. The first time, wrangler also creates the database and KV. */
function upload() {
  const log = join(scratch, "output.ndjson");
  wrangler(["deploy"], { stdio: "inherit", env: { WRANGLER_OUTPUT_FILE_PATH: log } });
  const entries = readFileSync(log, "utf8").trim().split("\n");
  const { targets = [] } = entries.map((line) => JSON.parse(line)).findLast(({ type }) => type === "deploy") ?? {};
  const domain = targets.map((target) => /^(\S+) \(custom domain/.exec(target)?.[1]).find(Boolean);
  return domain
    ? `https://${domain}`
    : (targets.find((target) => target.startsWith("https://")) ?? "https://<your domain>");
}

/**
 * The arguments that run SQL on the deployed database. Wrangler refuses a binding with no `database_id`, and records
 * one only when a terminal created the database. Given a configuration with no bindings, it finds it by name.
 */
async function sqlArguments() {
  const { parse } = await import("jsonc-parser");
  const { account_id, d1_databases } = parse(readFileSync(join(ROOT, "wrangler.jsonc"), "utf8"));
  const [{ database_id, database_name }] = d1_databases;
  const execute = ["d1", "execute", database_name, "--remote", "--yes"];
  if (database_id) return execute;
  const bare = join(scratch, "wrangler.json");
  writeFileSync(bare, JSON.stringify({ account_id, send_metrics: false }));
  return [...execute, "--config", bare];
}

/** Cloudflare never shows a secret again, so each is written down before it is set. */
function setMissingSecrets(origin) {
  const present = listFrom(["secret", "list", "--format", "json"]).map(({ name }) => name);
  const missing = SECRETS.filter((name) => !present.includes(name));
  if (missing.length === 0) return;
  const saved = readSecrets(secretsFile) ?? {};
  const secrets = Object.fromEntries(missing.map((name) => [name, saved[origin]?.[name] ?? randomSecret()]));
  saveSecrets(secretsFile, { ...saved, [origin]: { ...saved[origin], ...secrets } });
  wrangler(["secret", "bulk"], { input: JSON.stringify(secrets) });
}

/** The token, or null if there are users already. By SQL, because a new address takes a while to answer. */
function createFirstUser(sql) {
  const token = `wk_${randomSecret()}`;
  const hash = createHash("sha256").update(token).digest("hex");
  const values = [randomBytes(6).toString("hex"), "Athlete", hash, new Date().toISOString()];
  const insert = `INSERT INTO users (id, name, token_hash, created_at) SELECT '${values.join("', '")}'
    WHERE NOT EXISTS (SELECT 1 FROM users) RETURNING id`;
  const [{ results }] = listFrom([...sql, "--json", "--command", insert]);
  return results.length > 0 ? token : null;
}

function banner(origin, token) {
  return `
Wattsmith is deployed.

  Connector  ${origin}/mcp
  Dashboard  ${origin}/${token ? `#token=${token}` : ""}
  Token      ${token ? `${token}\n             Keep it: it is shown only once.` : "unchanged; docs/accounts.md says how to reset one"}
  Secrets    ${existsSync(secretsFile) ? secretsFile : "unchanged"}

In claude.ai, add the connector URL as a custom connector. docs/connect.md covers that and other clients.
`;
}

function applySchema(sql) {
  wrangler([...sql, "--file", join(ROOT, "schema.sql")]);
}

async function deploy() {
  console.error("1/4 Uploading the Worker...");
  const origin = upload();
  console.error("2/4 Applying schema.sql...");
  const sql = await sqlArguments();
  applySchema(sql);
  console.error("3/4 Setting any missing secrets...");
  setMissingSecrets(origin);
  console.error("4/4 Creating the first user, if there is none...");
  console.log(banner(origin, createFirstUser(sql)));
}

async function applySchemaAlone() {
  applySchema(await sqlArguments());
  console.log("schema.sql is applied to the deployed database.");
}

const flags = process.argv.slice(2).join(" ");
const isSchemaOnly = flags === "--schema-only";

try {
  if (flags !== "" && !isSchemaOnly) {
    throw new Error("This command takes no arguments but --schema-only; its settings are in wrangler.jsonc.");
  }
  install();
  await (isSchemaOnly ? applySchemaAlone() : deploy());
} catch (error) {
  const advice = isSchemaOnly
    ? 'The schema is not applied. "npm run db:remote" is safe to run again; "npm run deploy" creates the database.'
    : 'The deploy is not finished. Once that is fixed, "npm run deploy" is safe to run again.';
  console.error(`${error.message}\n\n${advice}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
