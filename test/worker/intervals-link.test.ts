import { env } from "cloudflare:workers";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { seal, unseal } from "../../src/auth/sealed.ts";
import { FakeIntervals } from "../support/fake-intervals/index.ts";
import { newUser, requestJson } from "../support/worker.ts";

const PATH = "/api/me/intervals";
let fake: FakeIntervals;
let user: Awaited<ReturnType<typeof newUser>>;
const link = (json, options = {}) => user.requestJson(PATH, { method: "PUT", json, ...options });

beforeEach(async () => {
  fake = new FakeIntervals();
  vi.stubGlobal("fetch", fake.fetch);
  user = await newUser();
});
afterEach(() => vi.unstubAllGlobals());

test("a link is checked upstream, stored sealed, shown without its key and removed", async () => {
  const made = await link({ api_key: ` ${fake.apiKey}\n` });
  expect(made).toMatchObject({ status: 200, body: { linked: true, athlete_id: "i1" } });
  expect(fake.requests).toMatchObject([{ path: "/api/v1/athlete/0" }]);
  expect(fake.requests[0].headers["user-agent"]).toMatch(/^Wattsmith\/\d/);
  const state = await user.requestJson(PATH);
  expect(state.body).toEqual({ linked: true, athlete_id: "i1", linked_at: made.body.linked_at });
  const { results } = await env.DB.prepare("SELECT * FROM intervals_links WHERE user_id = ?").bind(user.id).all();
  expect(results).toHaveLength(1);
  expect(JSON.stringify([results, made.body])).not.toContain(fake.apiKey);
  await user.request(PATH, { method: "DELETE" });
  expect((await user.requestJson(PATH)).body).toEqual({ linked: false });
});

test("a refused link leaves the earlier one, and never quotes the key", async () => {
  await link({ api_key: fake.apiKey });
  const bodies = [
    { api_key: "wrong" },
    { api_key: fake.apiKey, athlete_id: "i99" },
    { api_key: [fake.apiKey] },
    { [fake.apiKey]: 1 },
    { api_key: fake.apiKey, athlete_id: "../x" },
  ];
  const replies = [await user.requestJson(PATH, { method: "PUT", body: fake.apiKey })];
  for (const body of bodies) replies.push(await link(body));
  for (const { status, body } of replies) {
    expect(status).toBe(400);
    expect(JSON.stringify(body)).not.toContain(fake.apiKey.slice(0, 8));
  }
  expect((await user.requestJson(PATH)).body.linked).toBe(true);
});

test("linking needs a token and SECRET_KEY", async () => {
  expect((await requestJson(PATH, { method: "PUT", json: { api_key: fake.apiKey } })).status).toBe(401);
  const refused = await link({ api_key: fake.apiKey }, { env: { SECRET_KEY: "" } });
  expect(refused).toMatchObject({ status: 403, body: { error: expect.stringContaining("SECRET_KEY") } });
  expect(fake.requests).toEqual([]);
});

test("a sealed key opens only for its owner, under the same secret", async () => {
  const sealed = await seal("key", "a", "secret");
  expect(await unseal(sealed, "a", "secret")).toBe("key");
  expect(await unseal(sealed, "b", "secret")).toBeNull();
  expect(await unseal(sealed, "a", "other")).toBeNull();
});
