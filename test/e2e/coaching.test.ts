import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/intervals/client.ts";
import { coachingCalls, seededFake } from "../support/coaching-calls.ts";
import { listen } from "../support/fake-intervals/listen.ts";
import { startServer } from "../support/server.ts";

test("the deployable Worker links an account and runs every coaching tool, ten requests to each call of a batch", async () => {
  const fake = seededFake();
  fake.athlete.profile.timezone = "Etc/UTC";
  const server = await startServer({ outbound: fake.handle });
  onTestFinished(server.stop);
  const { token } = await server.newUser();
  const send = (method: string, path: string, json: unknown) =>
    fetch(server.origin + path, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(json),
    });
  expect((await send("PUT", "/api/me/intervals", { api_key: fake.apiKey })).status).toBe(200);
  for (const [name, args] of Object.entries(coachingCalls())) {
    const { status, body } = await server.tool(name, args, token);
    expect(status, `${name}: ${body.error}`).toBe(200);
  }
  const batch = [1, 2, 3, 4, 5].map((id) => ({
    jsonrpc: "2.0",
    id,
    method: "tools/call",
    params: { name: "get_coaching_summary" },
  }));
  const replies = await (await send("POST", "/mcp", batch)).json();
  expect(replies.map(({ result }) => result.structuredContent.error)).toEqual(Array(5).fill(undefined));
});

test("over real HTTP, the client reads and does not follow a redirect", async () => {
  const fake = seededFake();
  const { url, close } = await listen(fake);
  onTestFinished(close);
  const client = connect(url, fake);
  expect(await client.folders()).toMatchObject([{ name: "Base" }]);
  fake.fail(/./, () => Response.redirect(`${url}/elsewhere`));
  await expect(client.folders()).rejects.toThrow("never followed");
  expect(fake.requests).toHaveLength(2);
});
