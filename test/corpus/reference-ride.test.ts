import { expect, test } from "vitest";
import example from "../../examples/sweetspot-3x10.json";
import { run } from "../support/tools.ts";
import { jsonOf, textOf } from "./data.ts";

const stepsOf = (xml) => xml.slice(xml.indexOf("<workout>"));

test("the reference ride renders byte for byte", async () => {
  const reply = await run("render_zwo", { spec: jsonOf("cycling/sweetspot-3x10.json") });
  expect(reply).toMatchObject({
    filename: "sweetspot-3x10.zwo",
    xml: textOf("cycling/sweetspot-3x10.zwo"),
    warnings: [],
  });
});

test("our example has the same steps", async () => {
  expect(stepsOf((await run("render_zwo", { spec: example })).xml)).toBe(stepsOf(textOf("cycling/sweetspot-3x10.zwo")));
});
