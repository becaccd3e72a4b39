// Wrangler with its telemetry off. It runs in this process, so signals reach it.
import { createRequire } from "node:module";
import { install } from "./lib/install.mjs";
import { binOf, OFFLINE_ENV } from "./lib/project.mjs";

install();
Object.assign(process.env, OFFLINE_ENV);
createRequire(import.meta.url)("node:module").runMain(binOf("wrangler"));
