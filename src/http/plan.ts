import { Hono } from "hono";
import type { AppEnv } from "./env.ts";

export const planRoutes = new Hono<AppEnv>();
