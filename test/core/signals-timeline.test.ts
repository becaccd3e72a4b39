import { describe, expect, it } from "vitest";
import { layOut, timelineOf } from "../../src/signals/timeline.ts";
import { recordRide, seededRandom } from "../support/recordings.ts";

const laidOut = (time, samples, filling = "hold") =>
  Array.from(layOut(samples, timelineOf(time), filling), (value) => (Number.isNaN(value) ? null : value));

describe("the one-second grid", () => {
  it("leaves a pause empty", () => {
    expect(laidOut([0, 1, 2, 6, 7], [1, 2, 3, 4, 5])).toEqual([1, 2, 3, null, null, null, 4, 5]);
  });

  it("puts every sample of a ride with many stops on its own second", () => {
    for (let seed = 0; seed < 30; seed++) {
      const random = seededRandom(seed);
      const time = [0];
      while (time.length < 600) time.push(time.at(-1) + (random() < 0.02 ? 3 + Math.floor(random() * 90) : 1));
      const samples = time.map(() => (random() < 0.1 ? null : random()));
      const expected = Array.from({ length: time.at(-1) + 1 }, (_, second) => samples[time.indexOf(second)] ?? null);
      expect(laidOut(time, samples)).toEqual(expected);
    }
  });

  it.each([1, 2, 5, 10, 30, 60])("finds only the real stop when a device records every %d s", (every) => {
    const { time } = recordRide(
      [
        [1200, 200],
        [600, null],
        [1200, 200],
      ],
      { every },
    );
    expect(timelineOf(time)).toMatchObject({ interval: every, pauses: [{ start: 1201 - every, end: 1800 }] });
  });

  it("does not take irregular recording for pauses", () => {
    const random = seededRandom(2);
    const time = [0];
    while (time.length < 900) time.push(time.at(-1) + (random() < 0.7 ? 1 : 2 + Math.floor(random() * 7)));
    expect(timelineOf(time).pauses).toEqual([]);
    expect(timelineOf([...time, time.at(-1) + 45]).pauses).toHaveLength(1);
  });

  it("does not take frequent stops for irregular recording", () => {
    const time = [0];
    while (time.length <= 300) time.push(time.at(-1) + (time.length % 10 === 0 ? 20 : 1));
    expect(timelineOf(time).pauses).toHaveLength(30);
  });

  it("holds or joins sparse samples, and keeps a dropout empty", () => {
    expect(laidOut([0, 2, 4, 6], [0, 4, null, 8], "hold")).toEqual([0, 0, 4, 4, null, null, 8]);
    expect(laidOut([0, 2, 4, 6], [0, 4, null, 8], "line")).toEqual([0, 2, 4, 4, null, null, 8]);
  });

  it("skips samples whose time is missing, repeated or runs backwards", () => {
    const time = [0, 1, null, 1, 0, -5, "2", 2];
    expect(laidOut(time, [1, 2, 9, 9, 9, 9, 9, 3])).toEqual([1, 2, 3]);
    expect(timelineOf(time).unplaced).toBe(5);
  });

  it("reads nothing but finite numbers, and ends with the stream", () => {
    expect(laidOut([2, 3, 4, 5, 6, 7], [1, "7", [1], Number.POSITIVE_INFINITY])).toEqual([
      null,
      null,
      1,
      null,
      null,
      null,
    ]);
    expect(laidOut([], [])).toEqual([]);
  });

  it("refuses an absurd length before making room for it", () => {
    expect(() => timelineOf([0, 1, 4e9])).toThrow(/7 days/);
  });
});
