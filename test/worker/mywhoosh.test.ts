import { describe, expect, test } from "vitest";
import spec from "../../examples/sweetspot-3x10.json";
import { newUser, tool } from "../support/worker.ts";

const GOOD_HEADER = {
  workout_time: "1:10:00",
  training_load: 70,
  before_workout_time: "45:00",
  before_training_load: 38,
};
const GOOD_CARD = { name: "sweetspot-3x10", duration: "1h 10m", tss: 70, intensity_factor: 0.77 };
const EXPECTED = { name: "sweetspot-3x10", duration: "1:10:00", total_seconds: 4200 };

const header = async (changes = {}) =>
  (await tool("verify_mywhoosh_import", { spec, ...GOOD_HEADER, ...changes })).body;
const card = async (changes = {}) =>
  (await tool("verify_mywhoosh_library_entry", { spec, ...GOOD_CARD, ...changes })).body;

describe("verify_mywhoosh_import", () => {
  test.each([
    {},
    { workout_time: "70:00" },
    { workout_time: " 01:10:00\n" },
    { workout_time: 4200 },
    { training_load: "70,4 TSS" },
    { training_load: null, before_training_load: null },
    { before_workout_time: "00:00", before_training_load: "0" },
    { before_workout_time: "NaN:NaN", before_training_load: "NaN" },
    { before_workout_time: "70:00" },
    { before_workout_time: null },
  ])("passes %j", async (changes) => {
    const result = await header(changes);
    expect(result).toMatchObject({ ok: true, safe_to_export: true, problems: [], warnings: [], expected: EXPECTED });
    expect(result.checks.every((check) => check.ok)).toBe(true);
  });

  test.each([
    [{ workout_time: "NaN" }, /^workout_time: "NaN" is not a time/],
    [{ workout_time: "" }, /is not a time/],
    [{ workout_time: "00:00" }, /it is zero/],
    [{ workout_time: "1:10:01" }, /4201 s, but the spec lasts 1:10:00/],
    [{ workout_time: "1:10" }, /is 70 s/],
    [{ training_load: "NaN" }, /^training_load: it is NaN/],
    [{ before_workout_time: "70:00", before_training_load: "70.0" }, /unchanged/],
    [{ before_workout_time: "70:00", before_training_load: null }, /unchanged/],
    [{ before_workout_time: null, before_training_load: null }, /nothing to compare/],
    [{ before_workout_time: "unknown", before_training_load: "" }, /nothing to compare/],
    [{ before_workout_time: null, training_load: null }, /nothing to compare/],
  ])("blocks %j", async (changes, problem) => {
    expect(await header(changes)).toMatchObject({ safe_to_export: false, problems: [expect.stringMatching(problem)] });
  });

  test.each([
    [{ training_load: 78 }, /shows 78, but the spec gives 70/],
    [{ training_load: 65, before_training_load: 64 }, /closer to the load before the import/],
    [{ training_load: "high" }, /not a number/],
  ])("only warns of %j", async (changes, warning) => {
    expect(await header(changes)).toMatchObject({ safe_to_export: true, warnings: [expect.stringMatching(warning)] });
  });

  test("refuses a spec that is invalid, or that no .zwo can hold", async () => {
    expect(await header({ spec: { ...spec, blocks: [] } })).toMatchObject({ ok: false, errors: [expect.any(String)] });
    expect((await header({ spec: { sport: "running", steps: [{ goal_km: 5 }] } })).error).toMatch(/timed power rides/);
  });

  test("names a missing or mistyped argument", async () => {
    expect((await header({ workout_time: null })).errors).toEqual(["workout_time: is required"]);
    expect((await header({ training_load: true })).errors[0]).toMatch(/^training_load: must be text/);
  });
});

describe("verify_mywhoosh_library_entry", () => {
  test.each([
    {},
    { name: " SweetSpot-3×10 " },
    { duration: "70:59" },
    { duration: "1 hr 10 mins" },
    { duration: "70min" },
    { tss: "76", intensity_factor: "0,79" },
    { tss: null, intensity_factor: null },
  ])("finds %j", async (changes) => {
    expect(await card(changes)).toMatchObject({ landed: true, problems: [], warnings: [], expected: EXPECTED });
  });

  test.each([
    [{ name: "Sweet Spot 3x10" }, /^name:/],
    [{ duration: "1h 11m" }, /^duration:/],
    [{ duration: "soon" }, /^duration:/],
  ])("does not find %j", async (changes, problem) => {
    expect(await card(changes)).toMatchObject({ landed: false, problems: [expect.stringMatching(problem)] });
  });

  test("only warns of figures that MyWhoosh works out itself", async () => {
    const result = await card({ tss: 90, intensity_factor: 0.8 });
    expect(result.landed).toBe(true);
    expect(result.warnings).toEqual([expect.stringMatching(/^tss:/), expect.stringMatching(/^intensity_factor:/)]);
  });

  test("takes a saved spec, at another FTP", async () => {
    const user = await newUser();
    await user.tool("save_spec", { spec, name: "mine" });
    const { body } = await user.tool("verify_mywhoosh_library_entry", { spec_name: "mine", ftp: 200, ...GOOD_CARD });
    expect(body.expected.intensity_factor).toBeCloseTo(0.99, 2);
  });
});
