import { Hono } from "hono";
import { isSameSecret, mintToken } from "../auth/tokens.ts";
import { Failure } from "../shared/failure.ts";
import { isObject } from "../shared/json.ts";
import { insertUser } from "../store/users.ts";
import { readJson } from "./body.ts";
import { bearerToken, requireUser } from "./caller.ts";
import type { AppEnv } from "./env.ts";

export const accountRoutes = new Hono<AppEnv>()
  .post("/api/users", async (c) => {
    const { adminToken } = c.var.settings;
    if (adminToken === null) throw new Failure("forbidden", "Managing users is off until ADMIN_TOKEN is set.");
    if (!(await isSameSecret(bearerToken(c) ?? "", adminToken)))
      throw new Failure("unauthorized", "Send the admin token.");
    const body = await readJson(c.req.raw);
    const { token, hash } = await mintToken();
    const name = isObject(body) && typeof body.name === "string" ? body.name : "Athlete";
    const { id } = await insertUser(c.var.db, name, hash, new Date());
    return c.json({ id, name, token, note: "Keep this token: it is shown only once." }, 201);
  })
  .get("/api/me", async (c) => {
    const { id, name } = await requireUser(c);
    return c.json({ id, name });
  });
