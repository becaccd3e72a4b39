import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Item, Step } from "../../src/workout/model.ts";
import { foldRepeats } from "../../src/workout/repeats.ts";
import { countEntries, expandedSteps, repeatDepth } from "../../src/workout/walk.ts";

/** A step per letter, harder as the alphabet goes on. */
const step = (letter: string, extra: Partial<Step> = {}): Step => ({
  kind: "step",
  path: letter,
  role: "interval",
  end: { kind: "time", seconds: 60 },
  target: { kind: "range", unit: "watts", low: letter.charCodeAt(0), high: letter.charCodeAt(0) },
  ...extra,
});
const steps = (letters: string) => [...letters].map((letter) => step(letter));
const repeat = (count: number, items: Item[]): Item => ({ kind: "repeat", path: "set", count, items });
const shape = (items: Item[]): string =>
  items.map((item) => (item.kind === "step" ? item.path : `${item.count}(${shape(item.items)})`)).join("");

describe("foldRepeats", () => {
  it.each([
    ["on and off", `w${"za".repeat(8)}c`, "w8(za)c"],
    ["a run that lacks its last recovery", "wzazazazc", "w3(za)zc"],
    ["a run that follows an easy step like its own", "azazaza", "a3(za)"],
    ["sets of sets", `w${`${"za".repeat(5)}r`.repeat(3)}c`, "w3(5(za)r)c"],
    ["sets that lack their last rest", `${"zazazazr".repeat(3)}zazazaz`, "3(3(za)zr)3(za)z"],
    ["three-part intervals", "xyaxyaxya", "3(xya)"],
    ["two equal steps, which a repeat would not shorten", "aab", "aab"],
    ["a pyramid", "abcdcba", "abcdcba"],
    ["more repetitions than a repeat takes", "za".repeat(600), "300(2(za))"],
  ])("writes %s as a person would", (_, letters, expected) => {
    expect(shape(foldRepeats(steps(letters)))).toBe(expected);
  });

  it("grows a repeat over the copies beside it", () => {
    const items = [...steps("za"), repeat(3, steps("za")), repeat(2, steps("za")), ...steps("zac")];
    expect(shape(foldRepeats(items))).toBe("7(za)c");
  });

  it("keeps a repetition with a cue of its own outside the repeat", () => {
    const items = [...steps("zazaza"), step("z", { cues: [{ at: 0, text: "Last one" }] }), step("a")];
    expect(shape(foldRepeats(items))).toBe("3(za)za");
  });

  it.each<Partial<Step>>([
    { role: "rest" },
    { end: { kind: "distance", metres: 60 } },
    { target: undefined },
    { target: { kind: "range", unit: "bpm", low: 97, high: 97 } },
    { target: { kind: "range", unit: "watts", low: 97, high: null } },
    { target: { kind: "ramp", unit: "watts", from: 97, to: 97, pieces: 1 } },
    { secondary: { kind: "zone", metric: "cadence", zone: 2 } },
    { label: "Go" },
    { notes: "Go" },
    { weightKg: 0 },
  ])("tells a step from one with %j", (difference) => {
    const other = (): Step => step("a", { ...difference, path: "b" });
    expect(shape(foldRepeats([...steps("aaa"), other(), other(), other()]))).toBe("3(a)3(b)");
  });

  it("tells one distance from another", () => {
    const rep = (path: string, metres: number) => step("a", { path, end: { kind: "distance", metres } });
    expect(shape(foldRepeats([...Array(3).fill(rep("a", 400)), ...Array(3).fill(rep("b", 800))]))).toBe("3(a)3(b)");
  });

  it("never changes the steps, nests too deep or adds entries", () => {
    const leaf = fc
      .tuple(fc.constantFrom("a", "b", "z"), fc.constantFrom({}, {}, {}, { label: "Go" }, { role: "rest" as const }))
      .map(([letter, extra]): Item[] => [step(letter, extra)]);
    const around = (inner: fc.Arbitrary<Item[]>) =>
      fc
        .tuple(
          fc.array(fc.oneof(leaf, inner), { minLength: 1, maxLength: 3 }),
          fc.integer({ min: 1, max: 4 }),
          fc.boolean(),
        )
        .map(([parts, count, flat]): Item[] => {
          const items = parts.flat();
          return flat || repeatDepth(items) === 3 ? Array(count).fill(items).flat() : [repeat(count, items)];
        });
    fc.assert(
      fc.property(around(around(around(around(around(leaf))))), (items) => {
        const folded = foldRepeats(items);
        expect(JSON.stringify(expandedSteps(folded))).toBe(JSON.stringify(expandedSteps(items)));
        expect(repeatDepth(folded)).toBeLessThanOrEqual(3);
        expect(countEntries(folded)).toBeLessThanOrEqual(countEntries(items));
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});
