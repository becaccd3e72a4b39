import { env } from "cloudflare:workers";
import schema from "../../schema.sql?raw";

/** Runs a script in which each statement ends its line. */
export async function runSql(script: string) {
  const statements = script.replace(/^\s*--.*/gm, "").split(/;$/m);
  await env.DB.batch(statements.filter((sql) => sql.trim()).map((sql) => env.DB.prepare(sql)));
}

export const applySchema = () => runSql(schema);
