import { vi } from "vitest";
import { FakeIntervals } from "./fake-intervals/index.ts";
import { newUser } from "./worker.ts";

/** A user linked to a fake Intervals.icu, and a way to put a ride there and call tools on it. */
export async function linkedRider(fake = new FakeIntervals()) {
  vi.stubGlobal("fetch", fake.fetch);
  const user = await newUser();
  await user.request("/api/me/intervals", { method: "PUT", json: { api_key: fake.apiKey } });
  const ride = (streams, fields = {}) => {
    const time = [...Object.values(streams)[0].keys()];
    const { id } = fake.athlete.addActivity(fields, { time, ...streams });
    return async (name: string, args = {}) => (await user.tool(name, { activity_id: id, ...args })).body;
  };
  return { fake, user, ride };
}

export type Rider = Awaited<ReturnType<typeof linkedRider>>;
export type RideCall = ReturnType<Rider["ride"]>;
