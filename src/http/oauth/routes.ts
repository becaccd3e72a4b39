import { Hono } from "hono";
import type { AppEnv } from "../env.ts";

export const oauthRoutes = new Hono<AppEnv>();
