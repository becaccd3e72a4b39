import { env } from "cloudflare:workers";
import schema from "../../schema.sql?raw";

const statements = schema.replace(/--.*/g, "").split(";");
await env.DB.batch(statements.filter((sql) => sql.trim()).map((sql) => env.DB.prepare(sql)));
