import { applySchema } from "./sql.ts";

await applySchema();
