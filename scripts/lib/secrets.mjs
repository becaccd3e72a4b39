// Secrets that `npm start` and `npm run deploy` make, and keep for their next run.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./project.mjs";

export const STATE_DIR = resolve(process.env.STATE_DIR || join(ROOT, ".wrangler", "state"));

export const randomSecret = () => randomBytes(32).toString("hex");

/** Null until the file has been saved. */
export function readSecrets(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;
}

export function saveSecrets(file, secrets) {
  mkdirSync(STATE_DIR, { recursive: true });
  writeFileSync(file, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600 });
  return secrets;
}
