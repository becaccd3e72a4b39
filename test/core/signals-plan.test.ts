import { describe, expect, it } from "vitest";
import { gradeSteps, repeatedEfforts } from "../../src/signals/plan/grade.ts";
import { matchPlan } from "../../src/signals/plan/match.ts";
import { profileOf } from "../../src/signals/plan/profile.ts";
import { layOut, timelineOf } from "../../src/signals/timeline.ts";
import { freeRide, type Part, recordRide, seededRandom, times } from "../support/recordings.ts";

const PLANS: Record<string, Part[]> = {
  "3x10": [[600, 120, 180], ...times(3, [600, 230], [300, 140]), [300, 150, 110]],
  "5x4": [[600, 150], ...times(5, [240, 300], [240, 125]), [600, 120]],
  "2x20": [
    [600, 140],
    [1200, 250],
    [300, 125],
    [1200, 250],
    [600, 125],
  ],
  "30/30": [[600, 150], ...times(3, ...times(10, [30, 330], [30, 130]), [300, 120]), [300, 110]],
  "over-unders": [[600, 130, 190], ...times(3, ...times(3, [120, 237], [60, 263]), [300, 130]), [300, 120]],
  sprints: [[900, 160], ...times(6, [15, 700], [285, 150]), [300, 120]],
  pyramid: [
    [480, 140],
    ...[60, 120, 180, 240, 180, 120, 60].flatMap((s): Part[] => [
      [s, 290],
      [120, 130],
    ]),
    [300, 120],
  ],
};
const STEADY: Part[] = [[3600, 180]];
const FIVE = PLANS["5x4"];

const profile = (plan: Part[]) =>
  profileOf(
    plan.map(([seconds, watts, to]) => ({
      seconds,
      from: watts ?? Number.NaN,
      to: to ?? watts ?? Number.NaN,
      below: 12,
      above: 12,
    })),
  );

function compare(plan: Part[], ride: Part[], options = {}) {
  const { time, watts } = recordRide(ride, options);
  const timeline = timelineOf(time);
  const match = matchPlan(layOut(watts, timeline, "hold"), timeline.pauses, profile(plan));
  const grades = match.matched ? gradeSteps(match.watts, profile(plan)) : [];
  return { ...match, grades, verdicts: grades.map(({ verdict }) => verdict) };
}

const bySecond = (parts: Part[]): Part[] => recordRide(parts).watts.map((watts) => [1, watts]);
const scaled = (parts: Part[], by: number): Part[] => bySecond(parts).map(([seconds, watts]) => [seconds, watts * by]);

describe.each(Object.entries(PLANS))("a ride of %s", (name, plan) => {
  it("is found to the second, whatever the start and whatever the clock did in each pause", () => {
    for (let seed = 0; seed < 25; seed++) {
      const random = seededRandom(seed);
      const between = (low, high) => low + Math.floor(random() * (high - low));
      const ride = bySecond(plan);
      const expected = ride.map((_, second) => second);
      for (const at of [between(2000, 2100), between(1400, 1700), between(800, 1100)].slice(seed % 4)) {
        const length = between(20, 200);
        if (random() < 0.5) ride.splice(at, length, [length, null]);
        else {
          ride.splice(at, 0, [length, null]);
          for (let second = at; second < expected.length; second++) expected[second] += length;
        }
      }
      const late = seed % 5 === 0 ? 0 : between(1, 1500);
      const match = compare(plan, [[late, 110], ...ride, [between(0, 600), 100]], { noise: 0.1, seed });
      expect(match, `seed ${seed}`).toMatchObject({ matched: true, offset: late, ending: null, tentative: false });
      const lastEffort = expected.length - 601;
      expect(match.rideSeconds[lastEffort], `seed ${seed}`).toBe(late + expected[lastEffort]);
    }
  });

  it("is found inside a long ride", () => {
    const ride = [...freeRide(5000, 1), ...plan, ...freeRide(7000, 2)];
    expect(compare(plan, ride, { noise: 0.25 })).toMatchObject({ matched: true, offset: 5000 });
  });

  it("is found from a device that records every five seconds", () => {
    expect(Math.abs(compare(plan, [[203, 100], ...plan], { every: 5, noise: 0.05 }).offset - 203)).toBeLessThan(5);
  });

  it.each([
    [0.8, "under"],
    [1.2, "over"],
  ])("ridden at %d of its power is %s throughout", (by, verdict) => {
    const match = compare(plan, [[90, 100], ...scaled(plan, by)], { noise: 0.05 });
    expect(match.offset).toBe(90);
    expect(new Set(match.verdicts)).toEqual(new Set([verdict]));
  });

  it("is not seen in another workout, a steady ride or noise", () => {
    for (const [other, ride] of Object.entries({
      ...PLANS,
      steady: STEADY,
      tempo: [
        [600, 130],
        [2400, 230],
        [600, 120],
      ],
    })) {
      if (other !== name) expect(compare(plan, ride, { noise: 0.1 }).matched, other).toBe(false);
    }
    expect(compare(plan, STEADY).matched).toBe(false);
    expect(compare(plan, STEADY, { noise: 1 }).matched).toBe(false);
  });

  it("is seen in at most one of a hundred rides with no plan, and then only tentatively", () => {
    const rides = Array.from({ length: 100 }, (_, seed) =>
      compare(plan, freeRide(1800 + seed * 100, seed), { noise: 0.2, seed }),
    );
    expect(rides.filter(({ matched }) => matched).length).toBeLessThanOrEqual(1);
    expect(rides.filter(({ matched, tentative }) => matched && !tentative)).toEqual([]);
  });
});

describe("a workout that went wrong", () => {
  it("says where the recording ended", () => {
    const match = compare(FIVE, [[120, 100], ...FIVE.slice(0, 5), [100, 300]], { noise: 0.1 });
    expect(match).toMatchObject({ offset: 120, ending: { second: 1660, reason: "ride_ended" } });
    expect(match.verdicts.slice(4, 7)).toEqual(["on_target", "incomplete", "not_ridden"]);
  });

  it("says where the rider gave up and spun home", () => {
    const match = compare(FIVE, [[300, 100], ...FIVE.slice(0, 5), [2400, 120]], { noise: 0.1 });
    expect(match).toMatchObject({ offset: 300, ending: { second: 1560, reason: "eased_off" } });
  });

  it.each([3, 5, 7])("keeps its place when step %d is sat out", (index) => {
    for (const watts of [125, 0]) {
      const match = compare(FIVE, FIVE.with(index, [240, watts]), { noise: 0.1 });
      expect(match).toMatchObject({ offset: 0, ending: null });
      expect(match.verdicts).toEqual(FIVE.map((_, step) => (step === index ? "under" : "on_target")));
    }
  });

  it("follows a fading rider", () => {
    const ride: Part[] = [
      [600, 150],
      ...[300, 295, 280, 260, 230].flatMap((w): Part[] => [
        [240, w],
        [240, 125],
      ]),
      [600, 120],
    ];
    const match = compare(FIVE, ride);
    expect(match).toMatchObject({ offset: 0, ending: null });
    const efforts = repeatedEfforts(profile(FIVE), match.grades);
    expect(efforts.map((group) => group.map((step) => match.grades[step].watts))).toEqual([[300, 295, 280, 260, 230]]);
  });

  it("allows for a workout held while the recording ran on", () => {
    const match = compare(FIVE, FIVE.toSpliced(5, 0, [200, 0]), { noise: 0.1 });
    expect(match.stops).toEqual([{ start: 1560, end: 1760, kind: "standstill", clockHeld: true }]);
    expect(new Set(match.verdicts)).toEqual(new Set(["on_target"]));
  });

  it("allows for rolling to a halt before the device pauses", () => {
    const match = compare(FIVE, FIVE.toSpliced(5, 0, [6, 0], [300, null], [3, 0]));
    expect(match.grades.map(({ inRange }) => inRange)).toEqual(FIVE.map(() => 1));
  });

  it("allows for a recording that began after the workout", () => {
    const match = compare(FIVE, FIVE.with(0, [200, 150]), { noise: 0.1 });
    expect(match.offset).toBe(-400);
    expect(match.verdicts.slice(0, 2)).toEqual(["incomplete", "on_target"]);
  });

  it("begins after a pause that comes just before it", () => {
    expect(compare(FIVE, [[75, 100], [200, null], ...FIVE])).toMatchObject({ offset: 275, stops: [] });
  });

  it("does not begin in a pause that comes soon after its start", () => {
    for (let seed = 0; seed < 20; seed++) {
      const ride: Part[] = [[60, 150], [200, null], ...FIVE.with(0, [540, 150])];
      expect(compare(FIVE, ride, { noise: 0.35, seed }).offset, `seed ${seed}`).toBe(0);
    }
  });

  it.each([20, 45, 100, 200])("allows for a rest that was %d s longer than planned", (extra) => {
    const match = compare(FIVE, [[50, 100], ...FIVE.with(4, [240 + extra, 125])], { noise: 0.05 });
    expect(match).toMatchObject({ offset: 50, ending: null, tentative: false, mistimed: [] });
    expect(match.stops).toEqual([{ start: 1610, end: 1610 + extra, kind: "extra_rest", clockHeld: true }]);
    expect(new Set(match.verdicts)).toEqual(new Set(["on_target"]));
  });

  it("holds no clock for an effort that began late and ended on time", () => {
    const match = compare(FIVE, FIVE.toSpliced(4, 2, [280, 125], [200, 300]));
    expect(match).toMatchObject({ offset: 0, stops: [], mistimed: [{ step: 5, late: 40 }] });
  });

  it("doubts that the last effort was missed when there is one before the first", () => {
    const plan: Part[] = [[120, 125], ...times(3, [60, 300], [60, 125]), [120, 125]];
    expect(compare(plan, plan.with(2, [160, 125])).tentative).toBe(true);
  });

  it("says where the rider stopped though the recording ran on", () => {
    const plan: Part[] = [
      [600, 140],
      [1200, 250],
      [600, 125],
    ];
    expect(
      compare(plan, [
        [600, 140],
        [720, 250],
        [600, 0],
      ]),
    ).toMatchObject({ offset: 0, ending: { second: 1320, reason: "ride_ended" } });
  });

  it("allows for forty stops", () => {
    const ride = bySecond(FIVE).flatMap((part, second): Part[] => (second % 90 === 45 ? [[25, null], part] : [part]));
    expect(new Set(compare(FIVE, ride, { noise: 0.1 }).verdicts)).toEqual(new Set(["on_target"]));
  });

  it("finds the first repeat of one very long set", () => {
    const set = times(500, [18, 260], [18, 140]);
    const match = compare(set, [[200, 90], ...set.toSpliced(5, 0, [600, null])], { noise: 0.1 });
    expect(match).toMatchObject({ offset: 200, ending: null });
  });

  it("places a ramp test ridden to failure", () => {
    const test: Part[] = [
      [300, 100],
      ...Array.from({ length: 25 }, (_, step): Part => [60, 120 + 20 * step]),
      [600, 100],
    ];
    const match = compare(test, [[45, 90], ...test.slice(0, 14), [400, 90]], { noise: 0.03 });
    expect(match).toMatchObject({ offset: 45, ending: { second: 1080, reason: "eased_off" } });
  });

  it("finds nothing in a ride without power", () => {
    expect(compare(FIVE, [[3600, 0]]).matched).toBe(false);
  });
});

describe("a steady plan", () => {
  it("starts with the ride unless the ride says otherwise", () => {
    expect(compare(STEADY, [[4000, 180]], { noise: 0.2 })).toMatchObject({ offset: 0, verdicts: ["on_target"] });
    expect(compare(STEADY, [[400, 90], ...STEADY, [300, 90]], { noise: 0.1 }).offset).toBe(400);
    expect(
      compare(STEADY, [
        [1800, 180],
        [600, null],
        [1800, 180],
      ]).grades[0].recorded,
    ).toBe(3600);
  });

  it("is seen through noise when it has a gentle warm-up and cool-down", () => {
    const plan: Part[] = [
      [600, 150],
      [2400, 175],
      [600, 140],
    ];
    const match = compare(plan, [[137, 100], ...plan], { noise: 0.35 });
    expect(Math.abs(match.offset - 137)).toBeLessThan(10);
    expect(match.verdicts).toEqual(["on_target", "on_target", "on_target"]);
    expect(compare(plan, [[3600, 165]], { noise: 0.35 }).matched).toBe(false);
  });

  it("is seldom seen in rides with no plan", () => {
    const rides = Array.from({ length: 100 }, (_, seed) =>
      compare(STEADY, freeRide(3600 + seed * 100, seed), { noise: 0.1, seed }),
    );
    expect(rides.filter(({ matched }) => matched).length).toBeLessThanOrEqual(5);
    expect(rides.filter(({ matched, tentative }) => matched && !tentative)).toEqual([]);
  });

  it("is not seen in intervals of the same mean, or at another level", () => {
    expect(compare(STEADY, times(60, [30, 260], [30, 100])).matched).toBe(false);
    expect(compare(STEADY, FIVE).matched).toBe(false);
    expect(compare(STEADY, [[3600, 280]]).matched).toBe(false);
  });
});

it("grades each step as a plain count does", () => {
  const plan: Part[] = [[300, 100, 200], [120, null], ...FIVE];
  const ride = plan.with(1, [120, 170]);
  const { watts } = recordRide(ride, { noise: 0.1 });
  const { grades } = compare(plan, ride, { noise: 0.1 });
  let start = 0;
  plan.forEach(([seconds, from, to = from], index) => {
    const ridden = watts.slice(start, start + seconds);
    const inRange = ridden.filter((value, at) => Math.abs(value - from - ((to - from) * (at + 0.5)) / seconds) <= 12.5);
    expect(grades[index]).toEqual({
      start,
      recorded: seconds,
      watts: ridden.reduce((sum, value) => sum + value) / seconds,
      inRange: from === null ? Number.NaN : inRange.length / seconds,
      verdict: from === null ? "no_target" : "on_target",
    });
    start += seconds;
  });
});
