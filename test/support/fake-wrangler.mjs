// Stands in for wrangler and a Cloudflare account, which is a folder. SQL runs on a real local D1 in that folder,
// and FAIL_AT names a command that fails.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";

const args = process.argv.slice(2);
const option = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const { FAKE_ACCOUNT, FAIL_AT, WRANGLER_OUTPUT_FILE_PATH } = process.env;
const accountFile = join(FAKE_ACCOUNT, "account.json");
const account = JSON.parse(readFileSync(accountFile, "utf8"));

async function execute() {
  const { d1_databases: bindings = [] } = parse(readFileSync(option("--config") ?? "wrangler.jsonc", "utf8"));
  if (bindings.some(({ database_id }) => !database_id)) throw new Error("The database is missing a database_id.");
  if (!args.includes("--remote")) throw new Error("That would have changed the local database.");
  const { Miniflare } = await import("miniflare");
  const miniflare = new Miniflare({
    modules: true,
    script: "export default {}",
    cf: false,
    d1Databases: ["DB"],
    defaultPersistRoot: join(FAKE_ACCOUNT, "v3"),
  });
  try {
    const db = await miniflare.getD1Database("DB");
    const sql = (option("--command") ?? readFileSync(option("--file"), "utf8")).replace(/--.*/g, "");
    return await db.batch(sql.split(";").flatMap((statement) => (statement.trim() ? db.prepare(statement) : [])));
  } finally {
    await miniflare.dispose();
  }
}

const COMMANDS = {
  deploy() {
    account.isDeployed = true;
    appendFileSync(WRANGLER_OUTPUT_FILE_PATH, `{"type":"wrangler-session"}\n`);
    appendFileSync(WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify({ type: "deploy", targets: account.targets })}\n`);
  },
  "d1 execute": execute,
  "secret list": () => Object.keys(account.secrets).map((name) => ({ name, type: "secret_text" })),
  "secret bulk"() {
    Object.assign(account.secrets, JSON.parse(readFileSync(0, "utf8")));
  },
};

const command = args.slice(0, 2).join(" ");
if (FAIL_AT && args.join(" ").includes(FAIL_AT)) throw new Error("Cloudflare is having trouble.");
if (command !== "deploy" && !account.isDeployed) throw new Error("Worker not found.");
const output = await COMMANDS[command]();
writeFileSync(accountFile, JSON.stringify(account));
if (output) console.log(`A notice comes first.\n${JSON.stringify(output, null, 2)}`);
