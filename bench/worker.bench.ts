// The deployable bundle in workerd, called on a socket of its own with nothing in front. CPU time is read from the
// process, so it includes HTTP handling, and also the local stand-ins for D1 and KV, which on Cloudflare run elsewhere.
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import ride from "../examples/sweetspot-3x10.json";
import { bundleWorker, serve } from "../scripts/lib/local-server.mjs";
import { TOOL_SETS, TOOLS } from "../src/tools/table.ts";
import { usualCalls, usualFake } from "../test/support/usual-calls.ts";
import { median, report } from "./measure.ts";
import { cpuMs, HAS_PROC, workerdsUnder } from "./process.ts";

if (!HAS_PROC) {
  console.log("  Skipped: reading a process's CPU time needs Linux.");
  process.exit(0);
}

const ADMIN_TOKEN = "bench-admin";
const FRESH_PROCESSES = 3;
const WARM_UP_CALLS = 30;
const TIMED_CALLS = 41;

const script: string = bundleWorker();
let fake = usualFake();

type Send = [path: string, body?: unknown, token?: string];

async function startWorker(code: string, stateDir?: string) {
  const { miniflare } = await serve({
    script: code,
    stateDir,
    settings: {
      ADMIN_TOKEN,
      SECRET_KEY: "bench-secret",
      RATE_LIMIT: "off",
      INTERVALS_BASE_URL: "https://intervals.test",
    },
    assets: undefined,
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
    outboundService: (outgoing: Request) => fake.handle(outgoing),
  });
  const origin = await miniflare.unsafeGetDirectURL();
  const [pid = 0] = workerdsUnder(process.pid);
  const agent = new Agent({ keepAlive: true });

  const send = (...[path, body, token]: Send): Promise<string> =>
    new Promise((resolve, reject) => {
      const method = body === undefined ? "GET" : path.endsWith("/intervals") ? "PUT" : "POST";
      const headers = token ? { Authorization: `Bearer ${token}` } : {};
      request(new URL(path, origin), { method, headers, agent }, async (reply) => {
        const answer = await text(reply);
        if ((reply.statusCode ?? 500) < 300 && !answer.includes('"isError":true')) resolve(answer);
        else reject(new Error(`${path}: ${answer}`));
      })
        .on("error", reject)
        .end(typeof body === "object" ? JSON.stringify(body) : body);
    });
  /** Milliseconds of CPU for each of `calls` requests. The kernel's count is settled only once the process sleeps. */
  const cpuOf = async (sent: Send, calls = 1): Promise<number> => {
    await pause(2);
    const before = cpuMs(pid);
    for (let call = 0; call < calls; call++) await send(...sent);
    await pause(2);
    return (cpuMs(pid) - before) / calls;
  };
  return { miniflare, pid, send, cpuOf };
}

type Worker = Awaited<ReturnType<typeof startWorker>>;

async function withWorker<Result>(
  code: string,
  work: (worker: Worker) => Promise<Result>,
  stateDir?: string,
): Promise<Result> {
  const worker = await startWorker(code, stateDir);
  try {
    return await work(worker);
  } finally {
    await worker.miniflare.dispose();
  }
}

async function medianOf(times: number, sample: () => Promise<number>): Promise<number> {
  const samples: number[] = [];
  while (samples.length < times) samples.push(await sample());
  return median(samples);
}

const rpc = (method: string, params?: object): Send => ["/mcp", { jsonrpc: "2.0", id: 1, method, params }];
const HEALTH: Send = ["/api/health"];
const ZWO_REST: Send = ["/api/tools/render_zwo", { spec: ride }];
const ZWO_MCP = rpc("tools/call", { name: "render_zwo", arguments: { spec: ride } });

async function newLinkedUser({ send }: Worker) {
  const { token } = JSON.parse(await send("/api/users", {}, ADMIN_TOKEN));
  await send("/api/me/intervals", { api_key: fake.apiKey }, token);
  const call = async (name: string, args: object) => JSON.parse(await send(`/api/tools/${name}`, args, token));
  return { token, call, usual: await usualCalls(call) };
}

async function sizes(): Promise<void> {
  report("bundle, gzipped", gzipSync(script).length / 1024, "KiB", 400);
  const startUp = (code: string) => medianOf(FRESH_PROCESSES, () => withWorker(code, async ({ pid }) => cpuMs(pid)));
  const empty = await startUp("export default { fetch: () => new Response() }");
  report("start-up CPU, less an empty Worker's", (await startUp(script)) - empty, "ms", 200);
  const definitions = TOOLS.map(({ name, description, inputSchema }) =>
    JSON.stringify({ name, description, inputSchema }),
  );
  report(
    `name, description and schema: the mean of ${TOOLS.length} tools`,
    definitions.join("").length / TOOLS.length,
    "chars",
    800,
  );
}

async function againstHealth({ cpuOf }: Worker): Promise<void> {
  console.log("  Warm: the median of 15 interleaved batches of 200 requests, after 3,000 of each");
  const routes = [HEALTH, ZWO_REST, ZWO_MCP];
  for (const route of routes) await cpuOf(route, 3000);
  const samples: number[][] = routes.map(() => []);
  for (let batch = 0; batch < 15; batch++) {
    for (const [index, route] of routes.entries()) samples[index]?.push(await cpuOf(route, 200));
  }
  const [health = 0, rest = 0, mcp = 0] = samples.map(median);
  report("/api/health", health, "ms");
  report("render_zwo over REST, against /api/health", rest / health, "x", 2);
  report("render_zwo over MCP, against /api/health", mcp / health, "x", 4);
}

async function everyTool(worker: Worker): Promise<void> {
  console.log(`  Warm, each tool over REST: the median of ${TIMED_CALLS} calls, after ${WARM_UP_CALLS}`);
  const { token, usual } = await newLinkedUser(worker);
  const warm = async (prepare: () => Promise<Send>): Promise<number> => {
    for (let call = 0; call < WARM_UP_CALLS; call++) await worker.send(...(await prepare()));
    return medianOf(TIMED_CALLS, async () => worker.cpuOf(await prepare()));
  };
  report("tools/list", await warm(async () => rpc("tools/list")), "ms", 3);
  for (const tool of TOOLS) {
    const time = await warm(async () => {
      if (!tool.annotations.readOnlyHint) fake = usualFake();
      return [`/api/tools/${tool.name}`, await usual(tool.name), tool.needs === "nothing" ? undefined : token];
    });
    report(tool.name, time, "ms", TOOL_SETS.streams.includes(tool) ? 5 : 3);
  }
}

await sizes();
await withWorker(script, async (worker) => {
  await againstHealth(worker);
  await everyTool(worker);
});
