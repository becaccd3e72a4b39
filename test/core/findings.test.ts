import { expect, test } from "vitest";
import { Losses } from "../../src/workout/findings.ts";

function warningsFor(lines) {
  const losses = new Losses();
  for (let pass = 0; pass < 2; pass++) for (let line = 1; line <= lines; line++) losses.add(`line ${line}`, "lost");
  return losses.list();
}

test("a loss is one warning, which names each place once and counts the rest", () => {
  const named = "line 1: lost (also line 2, line 3, line 4, line 5, line 6";
  expect(warningsFor(1)).toEqual(["line 1: lost"]);
  expect(warningsFor(2000)).toEqual([`${named} and 1994 more)`]);
  expect(warningsFor(50_000)).toEqual([`${named} and many more)`]);
});
