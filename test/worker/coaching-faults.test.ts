import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/intervals/client.ts";
import { coachedUser, TODAY } from "../support/coached-user.ts";
import { seededFake } from "../support/coaching-calls.ts";
import { FakeIntervals } from "../support/fake-intervals/index.ts";
import { newUser } from "../support/worker.ts";

const note = { start_date_local: TODAY, name: "Note" };
const answer =
  (status: number, body = "", headers = {}) =>
  () =>
    new Response(body, { status, headers });

test.each([
  ["401", answer(401), /401.*rejected the API key/],
  ["a 403 in HTML", answer(403, "<!DOCTYPE html><h1>Blocked</h1>"), /403 to POST \S+: its firewall/],
  ["a 403 in JSON", answer(403, '{"error":"Access denied"}'), /Access denied.*no access/],
  ["422", answer(422, '{"status":422,"error":"Name is required"}'), /422.*Name is required/],
  ["429", answer(429, "", { "Retry-After": "900" }), /429.*900 seconds/],
  ["500", answer(500), /500.*may have been stored/],
  ["503", answer(503), /503/],
  ["a redirect", answer(302, "", { Location: "https://elsewhere.test/" }), /never followed/],
  ["a reply that is not JSON", answer(200, "<html>"), /not JSON/],
  ["a reply of another shape", answer(200, "7"), /not a record/],
  ["no connection", () => Promise.reject(new TypeError("lost")), /could not be reached/],
])("%s is a clear tool error, and the POST is not repeated", async (_fault, reply, message) => {
  const { attempt, fake } = await coachedUser();
  fake.fail(/POST/, reply, 5);
  const { status, headers, body } = await attempt("push_note", note);
  expect([status, headers.get("WWW-Authenticate"), fake.writes.length]).toEqual([502, null, 1]);
  expect(body.error).toMatch(message);
});

const spec = { name: "Tempo", ftp: 300, blocks: [{ type: "steady", duration: 1200, power_pct: 80 }] };

test.each([
  ["push_workout", { date: TODAY, spec }, /sport-settings/],
  ["update_event", { event_id: 101, spec }, /sport-settings/],
  ["get_events", {}, /activities/],
  ["delete_events", { event_ids: [101], confirm: true }, /activities/],
  ["get_athlete", {}, /wellness/],
])("%s only warns when a request that adds to its result fails", async (name, args, pattern) => {
  const { call, fake } = await coachedUser(seededFake(TODAY));
  fake.fail(pattern, answer(500));
  expect((await call(name, args)).warnings).toContainEqual(expect.stringContaining("answered 500"));
});

test("a plan that was applied is not reported as a failure", async () => {
  const { call, fake } = await coachedUser(seededFake(TODAY));
  fake.fail(/events$/, (proceed) => proceed());
  fake.fail(/events$/, answer(500));
  const applied = await call("apply_plan", { folder_id: 5, start_date_local: "2026-06-15", confirm: true });
  expect(applied).toMatchObject({ confirmed: true, created_event_ids: null, warnings: { length: 1 } });
});

test("a request that is never answered times out", async () => {
  vi.useFakeTimers();
  const hang = vi.fn((_url, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)));
  vi.stubGlobal("fetch", hang);
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const failure = connect("https://intervals.test", { apiKey: "key" })
    .createEvent(note)
    .catch((error) => error);
  await vi.advanceTimersByTimeAsync(15_000);
  expect(await failure).toMatchObject({
    status: 502,
    message: expect.stringMatching(/timed out.*may have been stored/),
  });
  expect(hang.mock.calls).toMatchObject([[expect.any(String), { redirect: "manual" }]]);
});

test("a short Retry-After is waited out, once", async () => {
  const { call, attempt, fake, athlete } = await coachedUser();
  fake.fail(/POST/, answer(429, "", { "Retry-After": new Date().toUTCString() }));
  await call("push_note", note);
  expect(athlete.events).toHaveLength(1);
  fake.fail(/GET/, answer(429, "", { "Retry-After": "0" }), 5);
  expect((await attempt("list_plan_folders")).status).toBe(502);
  expect(fake.requests).toHaveLength(2);
});

test("one call makes at most ten requests, for whichever athletes", async () => {
  const { fake } = await coachedUser();
  const client = connect("https://intervals.test", { apiKey: fake.apiKey });
  for (let count = 0; count < 10; count++) await client.forAthlete("i1").folders();
  await expect(client.folders()).rejects.toThrow("at most 10");
});

test("an id cannot change the path", async () => {
  const { attempt, refusal, fake } = await coachedUser();
  expect((await attempt("get_activity_detail", { activity_id: "../athlete/i1?x=#" })).status).toBe(404);
  expect(fake.requests[0].path).toBe("/api/v1/activity/..%2Fathlete%2Fi1%3Fx%3D%23");
  for (const athlete_id of ["..", " ", "\ud800"]) await refusal("get_athlete", { athlete_id });
});

test("the key reaches no reply or log, even when Intervals.icu echoes it", async () => {
  const logs = ["log", "warn", "error"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  onTestFinished(() => void vi.restoreAllMocks());
  const { attempt, call, fake } = await coachedUser();
  const basic = btoa(`API_KEY:${fake.apiKey}`);
  fake.fail(/./, answer(500, `Bad key ${fake.apiKey} in Basic ${basic}`));
  expect((await attempt("get_athlete")).body.error).toContain("Bad key [key] in Basic [key]");
  await call("update_sport_settings", { sport: "Ride", resting_hr: 50, confirm: true });
  const logged = JSON.stringify(logs.map(({ mock }) => mock.calls));
  expect(logged).toContain("upstream");
  for (const secret of [fake.apiKey, basic]) expect(logged).not.toContain(secret);
});

test("with no usable link, a tool says how to make one", async () => {
  const { user } = await coachedUser(new FakeIntervals());
  const unlinked = await (await newUser()).tool("get_athlete");
  const rotated = await user.tool("get_athlete", {}, { env: { SECRET_KEY: "another" } });
  for (const reply of [unlinked, rotated]) {
    expect(reply).toMatchObject({ status: 409, body: { error: expect.stringContaining("PUT /api/me/intervals") } });
  }
});
