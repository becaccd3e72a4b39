import { expect, test } from "vitest";
import { addDays } from "../../src/shared/dates.ts";
import { coachingTools } from "../../src/tools/intervals/index.ts";
import { coachedUser, midnight, TODAY } from "../support/coached-user.ts";
import { coachingCalls, SPEC, seededFake, THRESHOLD_TEXT } from "../support/coaching-calls.ts";
import { FakeIntervals } from "../support/fake-intervals/index.ts";

const ago = (days: number) => addDays(TODAY, -days);

test("every tool's usual call succeeds, and none of them takes the key", async () => {
  const { call } = await coachedUser(seededFake(TODAY));
  const calls = coachingCalls(TODAY);
  for (const { name, description, inputSchema, annotations } of coachingTools) {
    await call(name, calls[name]);
    expect(description + JSON.stringify(inputSchema)).not.toContain("api_key");
    expect(annotations.openWorldHint).toBe(true);
  }
});

test("a Strava stub is counted and explained, and its id is left alone", async () => {
  const { call, refusal, athlete, fake } = await coachedUser();
  const stub = athlete.addStravaStub(`${ago(1)}T08:00:00`);
  athlete.addActivity({ start_date_local: midnight(ago(2)), source: "MANUAL", moving_time: null });
  for (const name of ["get_training_history", "get_training_summary", "get_coaching_summary"]) {
    expect(await call(name)).toMatchObject({ strava_stubs: 1, strava_note: expect.stringContaining("directly") });
  }
  expect((await call("get_training_history")).rides).toHaveLength(1);
  expect(await call("get_activity_detail", { activity_id: ` ${stub.id} ` })).toMatchObject({
    id: stub.id,
    source: "STRAVA",
  });
  expect(fake.requests[0].path).toBe(`/api/v1/activity/${stub.id}`);
  expect(await refusal("update_activity", { activity_id: stub.id, name: "x" })).toContain("Strava");
});

test.each([
  ["Australia/Sydney", "2026-06-11T21:00:00Z", "2026-06-12"],
  ["America/Los_Angeles", "2026-06-11T03:00:00Z", "2026-06-10"],
  ["Nowhere/Known", "2026-06-11T21:00:00Z", "2026-06-11"],
])("in %s at %s, today is %s", async (timezone, now, today) => {
  const { call, fake } = await coachedUser(new FakeIntervals({ timezone }), now);
  await call("get_wellness");
  expect(fake.requests.at(-1).query).toEqual({ oldest: addDays(today, -7), newest: today });
  expect((await call("get_athlete")).today).toBe(today);
});

test("dates that are not in the calendar, or run backwards, are refused", async () => {
  const { refusal } = await coachedUser();
  for (const oldest of [
    "2026-02-30",
    "2026-13-01",
    "2026-06-01T24:00:00",
    "2026-06-01T10:00:00Z",
    "0000-01-01",
    "today",
  ]) {
    expect(await refusal("get_events", { oldest })).toContain("oldest: must be a real date");
  }
  expect(await refusal("get_wellness", { oldest: TODAY, newest: ago(1) })).toContain("after newest");
});

test("power curves are asked for by range, and read from watts or values", async () => {
  const { call, fake, athlete } = await coachedUser();
  athlete.powerCurves.push(
    { secs: [1, 5, 60], values: [999, 900, 450], weight: 70 },
    { secs: [300], watts: [320], watts_per_kg: [4.567] },
  );
  const { curves } = await call("get_power_curves", { oldest: "2026-03-01", newest: "2026-03-31" });
  expect(fake.requests).toHaveLength(1);
  expect(fake.requests[0].query).toEqual({ type: "Ride", curves: "r.2026-03-01.2026-03-31" });
  expect(curves[0].points[0]).toEqual({ duration: "5s", secs: 5, watts: 900, watts_per_kg: 12.86 });
  expect(curves[0].points[2]).toMatchObject({ watts: null, watts_per_kg: null });
  expect(curves[1].points[2]).toMatchObject({ watts: 320, watts_per_kg: 4.57 });
});

test("gravel rides are rides, and runs are not gym", async () => {
  const { call, athlete } = await coachedUser();
  for (const type of ["GravelRide", "EBikeRide", "Run", "WeightTraining"]) {
    athlete.addActivity({ type, start_date_local: `${TODAY}T18:00:00`, icu_training_load: 10 });
  }
  athlete.wellness.push({ id: ago(1), ctl: 50, atl: 65.5 }, { id: TODAY, ctl: 51.111, atl: 60 });
  expect(await call("get_training_history")).toMatchObject({
    rides: { length: 2 },
    gymSessions: [{ type: "WeightTraining" }],
    otherSessions: [{ type: "Run" }],
  });
  const totals = { total_hours: 4, ride_hours: 2, gym_hours: 1, total_load: 40, ride_count: 2, gym_count: 1 };
  expect(await call("get_training_summary")).toMatchObject({ ...totals, avg_ctl: 50.56, max_atl: 65.5, min_tsb: -15 });
});

test("the fitness summary is of today, and eFTP is never another sport's", async () => {
  const { call, athlete } = await coachedUser();
  athlete.wellness.push(
    { id: ago(-1), ctl: 50, atl: 90 },
    { id: TODAY, ctl: 50, atl: 65.5, rampRate: 8.456, sportInfo: [{ type: "Run", eftp: 330 }] },
    { id: ago(1), ctl: 50, sportInfo: null },
  );
  const { summary, series } = await call("get_fitness_metrics", { newest: ago(-1) });
  const flags = { overreachRisk: false, fatigueSpike: true, rampTooSteep: true };
  expect(summary).toEqual({ date: TODAY, ctl: 50, atl: 65.5, tsb: -15, rampRate: 8.46, eftp: null, ...flags });
  expect(series).toMatchObject([{ tsb: null, eftp: null }, { date: TODAY }, { projected: true }]);
});

test("ratings are labelled, and a null sportInfo and a custom field of 0 survive", async () => {
  const { call, athlete, refusal, fake } = await coachedUser();
  athlete.wellness.push({ id: TODAY, sleepQuality: 1, soreness: 4, sportInfo: null, Caffeine: 0 });
  const { records, scales } = await call("get_wellness");
  expect(records).toMatchObject([
    { date: TODAY, hrv: null, Caffeine: 0, sleepQuality: 1, labels: { sleepQuality: "best", soreness: "worst" } },
  ]);
  expect(scales.sleepQuality).toContain("1 is best");
  expect(await call("update_wellness", { mood: 1 })).toMatchObject({ Caffeine: 0, labels: { mood: "best" } });
  expect(fake.writes[0].body).toEqual({ mood: 1 });
  expect(await refusal("update_wellness", { mood: 5 })).toContain("1 (best)");
  expect(await refusal("update_wellness", { sleepSecs: 8 })).toContain("seconds");
});

test.each([
  [[60, 59, 58, 57, 75, 80], false],
  [[60, 59.9, 59.8, 59.7], false],
  [[70, 65, 60], false],
  [[70, 65, 65, 60, 55], false],
  [[50, 70, 65, null, 60, 55], true],
])("HRV of %j falling: %s", async (readings, isFalling) => {
  const { call, athlete } = await coachedUser();
  athlete.wellness.push(...readings.map((hrv, index) => ({ id: ago(readings.length - index), hrv })));
  expect((await call("get_wellness")).hrvTrendDown).toBe(isFalling);
});

test("the calendar shows every category, the parsed steps and what was done", async () => {
  const { call, athlete, refusal } = await coachedUser();
  const done = athlete.addEvent({ name: "Threshold", start_date_local: midnight(ago(1)), description: THRESHOLD_TEXT });
  const activity = athlete.addActivity({ start_date_local: midnight(TODAY), paired_event_id: done.id });
  for (const category of ["RACE_B", "SICK"]) athlete.addEvent({ category, start_date_local: midnight(TODAY) });
  const { events } = await call("get_events");
  expect(events).toMatchObject([
    { completed: true, paired_activity_id: activity.id },
    { category: "RACE_B", completed: false },
    { category: "SICK" },
  ]);
  expect(events[0].steps[1]).toBe("3x (08:00 at 95-100% FTP, 90 rpm; 04:00 at 55% FTP)");
  expect((await call("get_events", { category: "race, sick" })).events).toHaveLength(2);
  expect(await refusal("get_events", { category: "NOTES" })).toContain("NOTE,");
});

test("long results are cut short, and paging reaches the rest", async () => {
  const { call, athlete } = await coachedUser();
  const long = '"'.repeat(5000);
  for (let day = 0; day < 1500; day++) athlete.wellness.push({ id: ago(day), ctl: 50, atl: 50, hrv: 60 });
  for (let index = 0; index < 60; index++) {
    athlete.addEvent({ name: long.slice(0, 200), start_date_local: midnight(TODAY), description: long });
    athlete.addActivity({ name: long, start_date_local: midnight(ago(index % 10)), description: long });
  }
  const seen = new Set();
  for (let page = { truncated: true }; page.truncated; ) {
    page = await call("get_events", { offset: seen.size });
    for (const { id } of page.events) seen.add(id);
  }
  expect(seen.size).toBe(60);
  const { series, note } = await call("get_fitness_metrics", { oldest: ago(1500) });
  expect(note).toContain(`newest: ${ago(series.length)}`);
  expect((await call("get_wellness", { oldest: ago(1500) })).truncated).toBe(true);
  expect((await call("get_training_history")).truncated).toBe(true);
  const icu_intervals = Array.from({ length: 2000 }, (_, id) => ({ id, type: "WORK", average_watts: 200 }));
  const { id } = athlete.addActivity({
    icu_intervals,
    description: long.repeat(20),
    start_date_local: midnight(ago(99)),
  });
  expect(await call("get_activity_detail", { activity_id: id, intervals: true })).toMatchObject({
    truncated: true,
    omitted: ["description"],
  });

  const ratings = {
    sleepQuality: 4,
    soreness: 4,
    fatigue: 4,
    stress: 4,
    mood: 4,
    motivation: 4,
    injury: 4,
    hydration: 4,
  };
  Object.assign(athlete.wellness[0], ratings, { sleepSecs: 9000 });
  athlete.addStravaStub(midnight(TODAY));
  athlete.addEvent({ category: "RACE_A", name: long, start_date_local: midnight(ago(-30)) });
  const summary = await call("get_coaching_summary");
  expect(JSON.stringify(summary).length).toBeLessThan(4000);
  expect(summary).toMatchObject({ wellness_flags: { length: 9 }, next_race: expect.stringContaining("in 30 days") });
});

test("get_athlete warns when FTP and eFTP disagree, and a coach can name an athlete", async () => {
  const { call, athlete, fake } = await coachedUser(new FakeIntervals({ icu_garmin_upload_workouts: true }));
  athlete.wellness.push({ id: ago(1), sportInfo: [{ type: "Ride", eftp: 254 }] });
  const profile = { ftp: 250, indoor_ftp: 240, eftp: 254, weight: 70, timezone: "UTC", sends_workouts_to: ["garmin"] };
  expect(await call("get_athlete")).toMatchObject({
    ...profile,
    warnings: [],
    power_zones_watts: [138, 188, 225, 263, 300, 375, null],
  });
  fake.addAthlete({ id: "77" }).wellness.push({ id: TODAY, sportInfo: [{ type: "Ride", eftp: 280 }] });
  expect(await call("get_athlete", { athlete_id: "77" })).toMatchObject({
    id: "77",
    warnings: [expect.stringContaining("12% above")],
  });
});

test("weekly targets are judged by the days gone, and by time and distance too", async () => {
  const { call, athlete } = await coachedUser();
  const target = (date, fields) =>
    athlete.addEvent({ category: "TARGET", type: "Ride", start_date_local: midnight(date), ...fields });
  const { id } = target("2026-06-01", { name: "Base", load_target: 300 });
  target("2026-06-01", { type: "Run", name: "Run", time_target: 7200 });
  target("2026-06-08", { load_target: 700 });
  target("2026-06-15", { load_target: 100 });
  athlete.addActivity({ type: "GravelRide", start_date_local: "2026-06-07T20:00:00", icu_training_load: 270 });
  athlete.addActivity({ type: "Run", start_date_local: "2026-06-02T08:00:00", icu_training_load: 61 });
  athlete.addActivity({ start_date_local: "2026-06-09T08:00:00", icu_training_load: 280 });
  expect((await call("get_weekly_targets", { oldest: "2026-06-03" })).weeks).toMatchObject([
    {
      phase_name: "Base",
      completed_load: 331,
      compliance: "over",
      sport_targets: [
        { event_id: id, compliance: "on_track" },
        { type: "Run", compliance: "under", completed_minutes: 60 },
      ],
    },
    { current_week: true, compliance: "on_track", expected_load_so_far: 300 },
    { completed_load: null, compliance: "unknown" },
  ]);
});

test("a projection follows the calendar or a proposal, counts today once, and writes nothing", async () => {
  const { call, athlete, fake, refusal } = await coachedUser();
  athlete.wellness.push({ id: TODAY, ctl: 50, atl: 60, ctlLoad: 80, atlLoad: 80 }, { id: ago(-1), ctl: 99, atl: 99 });
  athlete.addEvent({ start_date_local: midnight(TODAY), icu_training_load: 80 });
  athlete.addEvent({ start_date_local: midnight(ago(-1)), icu_training_load: 150 });
  const { series } = await call("project_fitness", { days: 2 });
  expect(series).toEqual([
    { date: TODAY, load: 80, ctl: 50, atl: 60, tsb: -10 },
    { date: ago(-1), load: 150, ctl: 52.4, atl: 72, tsb: -20 },
    { date: ago(-2), load: 0, ctl: 51.1, atl: 62.4, tsb: -11 },
  ]);
  const proposed = [
    { date: ago(-1), load: 0 },
    { date: ago(-2), spec: SPEC },
  ];
  const { tss } = (await call("describe_spec", { spec: SPEC })).summary;
  expect((await call("project_fitness", { days: 2, proposed })).series).toMatchObject([
    { ctl: 50 },
    { ctl: 48.8, atl: 52 },
    { load: Math.round(tss) },
  ]);
  expect(fake.writes).toEqual([]);
  expect(await refusal("project_fitness", { proposed: [{ date: ago(1), load: 5 }] })).toContain("proposed[0].date");
});
