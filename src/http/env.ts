import type { Context } from "hono";
import type { RawSettings, Settings } from "../shared/settings.ts";
import type { Database } from "../store/database.ts";

export interface Env extends RawSettings {
  DB: D1Database;
  OAUTH_KV: KVNamespace;
  LIMIT: RateLimit;
  ASSETS: Fetcher;
}

export interface AppEnv {
  Bindings: Env;
  Variables: {
    settings: Settings;
    db: Database;
    requestId?: string;
    /** The rate limit has been charged for this request. */
    isCounted?: boolean;
  };
}

export type AppContext = Context<AppEnv>;
