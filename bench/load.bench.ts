// A bounded load test of `npm start` on loopback, then a kill and a restart. Any wrong answer fails the run.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import example from "../examples/sweetspot-3x10.json";
import { utcDate } from "../src/shared/dates.ts";
import { npmStart } from "../test/support/npm-start.ts";
import { seededRandom } from "../test/support/recordings.ts";
import { median, report } from "./measure.ts";
import { HAS_PROC, residentMiB, workerdsUnder } from "./process.ts";

const CLIENTS = 50;
const REQUESTS = 20_000;
const USERS = 5;
const DEADLINE_MS = 15 * 60_000;
const ADMIN_TOKEN = "load-test-admin";
const ERG =
  "[COURSE HEADER]\nFTP = 250\nMINUTES WATTS\n[END COURSE HEADER]\n[COURSE DATA]\n0 150\n10 200\n[END COURSE DATA]\n";

const stateDir = mkdtempSync(join(tmpdir(), "wattsmith-load-"));
let server = await npmStart(stateDir, { ADMIN_TOKEN });

async function post(path: string, body: unknown, token: string): Promise<{ status: number; text: string }> {
  const response = await fetch(server.origin + path, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  return { status: response.status, text: await response.text() };
}

const counts = { sent: 0, serverErrors: 0, unexpected: 0, leaks: 0 };
/** For each acknowledged write, whether it can still be read. */
const writes = new Map<string, () => Promise<boolean>>();
const memory: number[] = [];

/** All users share their names and external ids, and each marks their own text, so a leak shows in the reply. */
async function runClient(client: number, token: string, workerd: number | undefined): Promise<void> {
  const random = seededRandom(client);
  const owner = `owner-${client % USERS}`;
  const slot = Math.floor(client / USERS);
  const send = async (path: string, body: unknown, expected = 200): Promise<string | null> => {
    if (++counts.sent % 250 === 0 && workerd) memory.push(residentMiB(workerd));
    const { status, text } = await post(path, body, token);
    if (status >= 500) counts.serverErrors++;
    else if (status !== expected) counts.unexpected++;
    if (text.match(/owner-\d/g)?.some((mark) => mark !== owner)) counts.leaks++;
    return status === expected ? text : null;
  };
  const tool = (name: string, args: object, expected?: number): Promise<string | null> =>
    send(`/api/tools/${name}`, args, expected);
  const holds = (name: string, args: object, mark: string) => async (): Promise<boolean> =>
    (await post(`/api/tools/${name}`, args, token)).text.includes(mark);

  const save = async (): Promise<void> => {
    const [name, mark] = [`Ride ${slot}-${counts.sent}`, `${owner} save ${counts.sent}.`];
    const reply = await tool("save_spec", { name, spec: { ...example, description: mark }, tags: [owner] });
    if (reply) writes.set(mark, holds("get_spec", { name }, mark));
  };
  const plan = async (): Promise<void> => {
    const name = `${owner} plan ${counts.sent}.`;
    const steps = [{ goal_km: 5, target_pace_km: "5:00" }];
    const reply = await tool("create_workout", { date: utcDate(new Date()), name, steps, external_id: `slot ${slot}` });
    if (reply) writes.set(`plan ${client}`, holds("get_workout", { id: JSON.parse(reply).id }, name));
  };
  const call = { name: "render_garmin", arguments: { spec_name: `Base ${slot}` } };
  const mix = [
    save,
    plan,
    () => tool("render_zwo", { spec: example }),
    () => tool("describe_spec", { spec: example }),
    () => tool("render_file", { spec_name: `Base ${slot}`, format: "erg" }),
    () => tool("list_specs", { query: "base" }),
    () => tool("list_workouts", {}),
    () => tool("render_zwo", { spec: { name: "Broken" } }, 400),
    () => send("/api/convert?to=zwo", ERG),
    () => send("/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params: call }),
  ];
  await tool("save_spec", { name: `Base ${slot}`, spec: { ...example, description: owner } });
  const deadline = Date.now() + DEADLINE_MS;
  while (counts.sent < REQUESTS && Date.now() < deadline) await mix[Math.floor(random() * mix.length)]?.();
}

try {
  const tokens: string[] = [];
  while (tokens.length < USERS) tokens.push(JSON.parse((await post("/api/users", {}, ADMIN_TOKEN)).text).token);
  const [workerd] = HAS_PROC ? workerdsUnder(server.pid) : [];
  const start = performance.now();
  await Promise.all(
    Array.from({ length: CLIENTS }, (_, client) => runClient(client, tokens[client % USERS] ?? "", workerd)),
  );
  const seconds = (performance.now() - start) / 1000;

  await server.kill();
  server = await npmStart(stateDir, { ADMIN_TOKEN });
  let lost = 0;
  for (const isThere of writes.values()) if (!(await isThere())) lost++;

  console.log(`  ${counts.sent} mixed requests from ${CLIENTS} clients of ${USERS} users, against npm start`);
  report("throughput, with the clients on the same machine", counts.sent / seconds, "/s");
  report("5xx replies", counts.serverErrors, "", 0);
  report("other unexpected statuses", counts.unexpected, "", 0);
  report("replies holding another user's text", counts.leaks, "", 0);
  report(`lost after SIGKILL and a restart, of ${writes.size} acknowledged writes`, lost, "", 0);
  if (workerd) {
    const size = memory.length / 4;
    const quarters = [0, 1, 2, 3].map((quarter) => median(memory.slice(quarter * size, (quarter + 1) * size)));
    for (const [quarter, mebibytes] of quarters.entries())
      report(`workerd's median memory in quarter ${quarter + 1}`, mebibytes, "MiB");
    report("the last quarter against the second", (quarters[3] ?? 0) / (quarters[1] ?? 0), "x", 1.2);
  }
  if (counts.serverErrors + counts.unexpected + counts.leaks + lost > 0 || counts.sent < REQUESTS) process.exitCode = 1;
} finally {
  await server.kill();
  rmSync(stateDir, { recursive: true, force: true });
}
