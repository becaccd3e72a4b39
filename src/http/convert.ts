import { Hono } from "hono";
import type { AppEnv } from "./env.ts";

export const convertRoutes = new Hono<AppEnv>();
