import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import type { FakeIntervals } from "./index.ts";

/** Serves the fake on a loopback port, for `INTERVALS_BASE_URL`. Node only. */
export async function listen(fake: FakeIntervals) {
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const body = (await text(incoming)) || undefined;
    const response = await fake.handle(new Request(`http://127.0.0.1${incoming.url}`, { method, headers, body }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
