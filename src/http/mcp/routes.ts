import { Hono } from "hono";
import type { AppEnv } from "../env.ts";

export const mcpRoutes = new Hono<AppEnv>();
