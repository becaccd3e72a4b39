import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { effectivePairs } from "../../src/signals/autocorrelation.ts";
import { correlate, pValue } from "../../src/signals/correlation.ts";
import { findCrossings } from "../../src/signals/crossings.ts";
import { coveredSeconds, epochSpans, epochStatistics } from "../../src/signals/epochs.ts";
import { applyOperations, formatHandle, parseHandle } from "../../src/signals/handles.ts";
import { slope, trailingMean } from "../../src/signals/operations.ts";
import { findExtremes } from "../../src/signals/peaks.ts";
import { findPlateaus } from "../../src/signals/plateaus.ts";
import { downsample, paddedCut } from "../../src/signals/series.ts";
import { summariseAcross } from "../../src/signals/statistics.ts";
import { twoTailedP } from "../../src/signals/student-t.ts";
import { seededRandom } from "../support/recordings.ts";
import * as slow from "../support/slow-signals.ts";

const series = (values) => Float64Array.from(values, (value) => value ?? Number.NaN);
const plain = (values) => Array.from(values, (value) => (Number.isNaN(value) ? null : value));
const all = (values) => ({ start: 0, end: values.length });
const near = (values) => values.map((value) => (value === null ? null : expect.closeTo(value, 8)));
const whole = (min, max) => fc.integer({ min, max });

/** Stretches of few distinct values, so that ties are common, with dropouts in them and pauses between them. */
const recording = fc
  .array(
    fc.tuple(fc.array(fc.option(whole(0, 8), { freq: 6 }), { minLength: 1, maxLength: 40, size: "max" }), whole(1, 9)),
    {
      minLength: 1,
      maxLength: 4,
    },
  )
  .map((stretches) => {
    const values = [];
    const pauses = [];
    for (const [stretch, pause] of stretches) {
      if (values.length > 0) {
        pauses.push({ start: values.length, end: values.length + pause });
        values.push(...Array(pause).fill(null));
      }
      values.push(...stretch);
    }
    return { values, pauses };
  });
const span = fc.tuple(whole(0, 20), whole(1, 150)).map(([start, length]) => ({ start, end: start + length }));
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 300 });

describe("operations", () => {
  it("gives the worked examples", () => {
    expect(plain(trailingMean(series([1, null, 3, 5, null, null, null]), 3, []))).toEqual([1, 1, 2, 4, 4, 5, null]);
    expect(plain(slope(series([0, 1, 4, null, 16]), []))).toEqual([1, 2, 3, 6, null]);
  });

  it("agrees with the slow versions", () => {
    holds(recording, whole(1, 30), ({ values, pauses }, seconds) => {
      const means = slow.trailingMean(values, seconds, pauses);
      expect(plain(trailingMean(series(values), seconds, pauses))).toEqual(near(means));
      expect(plain(slope(series(values), pauses))).toEqual(near(slow.slope(values, pauses)));
      const { operations } = parseHandle(`x~mean:${seconds}~d:2`, "stream");
      const twice = slow.slope(slow.slope(means, pauses), pauses);
      expect(plain(applyOperations(series(values), operations, pauses))).toEqual(near(twice));
    });
  });

  it("carries nothing across a pause, however short", () => {
    const [values, pauses] = [series([1, 1, null, 9, 9]), [{ start: 2, end: 3 }]];
    expect(plain(trailingMean(values, 60, pauses))).toEqual([1, 1, null, 9, 9]);
    expect(plain(slope(values, pauses))).toEqual([0, 0, null, 0, 0]);
  });

  it("returns exactly to a level after hours of other values", () => {
    const random = seededRandom(1);
    const values = series([...Array.from({ length: 20_000 }, () => random() * 1000), ...Array(20).fill(0)]);
    expect(trailingMean(values, 10, []).at(-1)).toBeCloseTo(0, 20);
  });

  it("downsamples, skipping gaps and keeping a short last bucket", () => {
    expect(plain(downsample(series([1, null, null, null, 2, 4, 7]), 2))).toEqual([1, null, 3, 7]);
  });
});

describe("handles", () => {
  it("reads and writes one", () => {
    expect(formatHandle(parseHandle("smo2~mean:10~d:1", "stream"))).toBe("smo2~mean:10~d:1");
  });

  it.each([
    "",
    "~d:1",
    "a~",
    "a~mean",
    "a~mean:0",
    "a~mean:-1",
    "a~mean:1.5",
    "a~mean:1e3",
    "a~d:3",
    "a~max:3",
    "a,b",
    `a${"~d:1".repeat(9)}`,
  ])("refuses %j", (text) => expect(() => parseHandle(text, "streams[1]")).toThrow(/streams\[1\]: /));
});

describe("crossings", () => {
  const found = (values, minSeconds = 0, window = all(values), pauses = []) =>
    findCrossings(series(values), window, { threshold: 5, direction: "both", minSeconds }, pauses).map(
      ({ direction, second }) => `${direction} ${second}`,
    );

  it("gives the worked examples", () => {
    expect(found([4, 5, 6, 5, 4])).toEqual(["rising 1", "falling 3"]);
    expect(found([4, 5, 4])).toEqual(["rising 1"]);
  });

  it("makes a late crossing last, in the window or beyond it", () => {
    expect(found([4, 6, 6, 4], 3, { start: 0, end: 2 })).toEqual([]);
    expect(found([4, 6, 6, 6], 3, { start: 0, end: 2 })).toEqual(["rising 1"]);
    expect(found([4, 6, 6], 3)).toEqual([]);
  });

  it("does not count a pause as time spent across", () => {
    const values = [4, 6, 6, null, null, null, 4];
    expect(found(values, 4, all(values), [{ start: 3, end: 6 }])).toEqual([]);
  });

  it("agrees with the slow version", () => {
    const direction = fc.constantFrom("rising", "falling", "both");
    holds(
      recording,
      span,
      whole(1, 7),
      whole(0, 5),
      direction,
      ({ values, pauses }, window, threshold, minSeconds, direction) => {
        expect(findCrossings(series(values), window, { threshold, direction, minSeconds }, pauses)).toEqual(
          slow
            .crossings(values, window, threshold, minSeconds, pauses)
            .filter((c) => [c.direction, "both"].includes(direction)),
        );
      },
    );
  });
});

describe("peaks and nadirs", () => {
  it("gives the worked example", () => {
    const values = series([0, 5, 2, 8, 8, 1, 3]);
    const peaks = (minSeparation) =>
      findExtremes(values, all(values), { types: ["peak"], minProminence: 1, minSeparation }).map((p) => [
        p.second,
        p.prominence,
      ]);
    expect(peaks(3)).toEqual([
      [1, 3],
      [4, 7],
    ]);
    expect(peaks(4)).toEqual([[4, 7]]);
  });

  it("agrees with the slow version", () => {
    holds(recording, span, whole(1, 6), whole(1, 15), ({ values }, window, minProminence, minSeparation) => {
      const types = ["peak", "nadir"];
      const expected = types.flatMap((type) => slow.extremes(values, window, type, minProminence, minSeparation));
      expect(findExtremes(series(values), window, { types, minProminence, minSeparation })).toEqual(
        expected.sort((a, b) => a.second - b.second),
      );
    });
  });
});

describe("plateaus", () => {
  it("agrees with the slow version in each method", () => {
    holds(
      recording,
      span,
      whole(1, 5),
      whole(1, 3),
      whole(-1, 1),
      ({ values }, window, least, tolerance, deviations) => {
        const { mean, sd } = slow.statistics(values.slice(window.start, window.end));
        const cases = [
          [
            { method: "absolute", center: 4, tolerance },
            (run) => run.every((value) => Math.abs(value - 4) <= tolerance),
          ],
          [{ method: "relative", deviations }, (run) => sd !== null && Math.min(...run) >= mean + deviations * sd],
          [{ method: "flat", tolerance }, (run) => Math.max(...run) - Math.min(...run) <= 2 * tolerance],
        ];
        for (const [rule, qualifies] of cases) {
          expect(findPlateaus(series(values), window, rule, least)).toEqual(
            slow.runs(values, window, least, qualifies),
          );
        }
      },
    );
  });

  it("includes an edge that is not exact in binary", () => {
    const rule = { method: "absolute", center: 0.7, tolerance: 0.1 };
    expect(findPlateaus(series([0.6, 0.8, 0.81]), { start: 0, end: 3 }, rule, 1)).toEqual([{ start: 0, end: 2 }]);
  });
});

describe("statistics", () => {
  it("agrees with the slow version over epochs with exclusions", () => {
    const exclusion = fc.tuple(whole(0, 100), whole(1, 15)).map(([start, length]) => ({ start, end: start + length }));
    holds(
      recording,
      span,
      whole(1, 40),
      fc.array(exclusion, { maxLength: 4 }),
      ({ values }, window, seconds, excluded) => {
        const spans = epochSpans(window, seconds);
        expect(spans.length).toBe(Math.ceil((window.end - window.start) / seconds));
        const epochs = epochStatistics(series(values), spans, coveredSeconds(excluded, window.end), true);
        spans.forEach(({ start, end }, index) => {
          const kept = Array.from({ length: end - start }, (_, at) => start + at).filter(
            (at) => !slow.inSpans(excluded, at),
          );
          const expected = {
            ...slow.statistics(kept.map((at) => values[at] ?? null)),
            excluded: end - start - kept.length,
          };
          expect(plain(Object.keys(expected).map((key) => epochs[index][key]))).toEqual(near(Object.values(expected)));
        });
      },
    );
  });

  it("agrees with the slow version across cuts that overhang the ends", () => {
    holds(recording, fc.array(whole(-15, 120), { minLength: 1, maxLength: 6 }), ({ values }, starts) => {
      const { mean, sd } = summariseAcross(
        starts.map((start) => paddedCut(series(values), { start, end: start + 10 })),
      );
      const columns = Array.from({ length: 10 }, (_, at) =>
        slow.statistics(starts.map((start) => values[start + at] ?? null)),
      );
      expect(plain(mean)).toEqual(near(columns.map((column) => column.mean)));
      expect(plain(sd)).toEqual(near(columns.map((column) => column.sd)));
    });
  });
});

describe("correlation", () => {
  it("agrees with the slow version", () => {
    holds(recording, recording, span, whole(-25, 25), (a, b, window, lag) => {
      const { pairs, r } = correlate(series(a.values), series(b.values), window, lag);
      const expected = slow.correlation(a.values, b.values, window, lag);
      expect(plain([pairs, r])).toEqual(near([expected.pairs, expected.r]));
    });
  });

  it("takes a smoothed constant for a constant", () => {
    const level = trailingMean(series(Array(50).fill(0.1)), 7, []);
    expect(correlate(level, series(Array(50).keys()), all(level), 0).r).toBeNaN();
  });

  it("is certain of a perfect line", () => {
    expect([1, -1].map((r) => pValue({ r, pairs: 3 }))).toEqual([0, 0]);
  });

  // Degrees of freedom, then the critical t for two-tailed p of 0.1, 0.05, 0.01 and 0.001.
  it.each([
    [1, 6.314, 12.706, 63.657, 636.619],
    [2, 2.92, 4.303, 9.925, 31.599],
    [5, 2.015, 2.571, 4.032, 6.869],
    [10, 1.812, 2.228, 3.169, 4.587],
    [30, 1.697, 2.042, 2.75, 3.646],
    [120, 1.658, 1.98, 2.617, 3.373],
    [500_000, 1.645, 1.96, 2.576, 3.291],
  ])("agrees with the printed t table at %d degrees of freedom", (degrees, ...critical) => {
    [0.1, 0.05, 0.01, 0.001].forEach((p, column) => {
      expect(twoTailedP(critical[column] - 0.0005, degrees)).toBeGreaterThan(p);
      expect(twoTailedP(-critical[column] - 0.0005, degrees)).toBeLessThan(p);
    });
    expect(twoTailedP(0, degrees)).toBe(1);
  });

  it.each([
    ["independent seconds", 0, 0, 0],
    ["slow drifts", 0.98, 0, 0.5],
    ["slow drifts under noise", 0.98, 5, 0.4],
  ])(
    "finds about one in twenty unrelated pairs of %s significant, once adjusted",
    (_, memory, noise, leastUnadjusted) => {
      const random = seededRandom(3);
      const drift = () => {
        let level = 0;
        return Float64Array.from({ length: 1800 }, () => {
          level = memory * level + random() - 0.5;
          return level + noise * random();
        });
      };
      const trials = Array.from({ length: 400 }, () => {
        const [a, b] = [drift(), drift()];
        const { r, pairs } = correlate(a, b, all(a), 0);
        return [pValue({ r, pairs }), pValue({ r, pairs: effectivePairs(a, b, all(a), 0) })];
      });
      const share = (column) => trials.filter((trial) => trial[column] < 0.05).length / trials.length;
      expect(share(0)).toBeGreaterThan(leastUnadjusted);
      expect(share(1)).toBeGreaterThan(0.02);
      expect(share(1)).toBeLessThan(0.09);
    },
  );
});
