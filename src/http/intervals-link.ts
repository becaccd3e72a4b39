import { Hono } from "hono";
import type { AppEnv } from "./env.ts";

export const intervalsLinkRoutes = new Hono<AppEnv>();
