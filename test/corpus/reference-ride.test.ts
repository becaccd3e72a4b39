import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import example from "../../examples/sweetspot-3x10.json";
import { run } from "../support/tools.ts";

const read = (name) => readFileSync(new URL(`../../../shared/data/cycling/${name}`, import.meta.url), "utf8");
const stepsOf = (xml) => xml.slice(xml.indexOf("<workout>"));

test("the reference ride renders byte for byte", async () => {
  const reply = await run("render_zwo", { spec: JSON.parse(read("sweetspot-3x10.json")) });
  expect(reply).toMatchObject({ filename: "sweetspot-3x10.zwo", xml: read("sweetspot-3x10.zwo"), warnings: [] });
});

test("our example has the same steps", async () => {
  expect(stepsOf((await run("render_zwo", { spec: example })).xml)).toBe(stepsOf(read("sweetspot-3x10.zwo")));
});
