import { Failure } from "../shared/failure.ts";
import { LIMITS } from "../shared/limits.ts";
import { addToCount, readCount } from "../store/counters.ts";
import type { Database } from "../store/database.ts";
import type { User } from "../store/users.ts";
import type { AppContext } from "./env.ts";

const MINUTE = 60;
const DAY = 86_400;

function overLimit(limit: string, seconds: number): Failure {
  const message = `The limit of ${limit} has been reached; try again in ${seconds} s.`;
  return new Failure("rate_limited", message, [], { retry_after_s: seconds });
}

/** One IPv6 subscriber has a whole /64 to choose from, so that counts as one address. */
function addressOf(c: AppContext): string {
  const address = c.req.header("CF-Connecting-IP")?.toLowerCase() ?? "unknown";
  if (!address.includes(":") || address.includes(".")) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => "0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}

/** Charges the request, once, to its user or else to its address. The number itself is set in wrangler.jsonc. */
export async function limitRequests(c: AppContext, user: User | null): Promise<void> {
  if (!c.get("settings").rateLimit || c.get("isCounted")) return;
  c.set("isCounted", true);
  const { success } = await c.env.LIMIT.limit({ key: user ? `user:${user.id}` : `address:${addressOf(c)}` });
  if (!success) throw overLimit(`${LIMITS.requestsPerMinute} requests a minute`, MINUTE);
}

interface Allowance {
  key: string;
  most: number;
  windowSeconds: number;
  /** What is counted, as a refusal words it. */
  what: string;
}

/** A read alone, so that a flood of refused requests does not use up D1's write quota. */
async function requireRoom(db: Database, { key, most, what }: Allowance): Promise<void> {
  const { count, seconds } = await readCount(db, key, new Date());
  if (count >= most) throw overLimit(`${most} ${what}`, seconds);
}

async function spend(db: Database, { key, most, windowSeconds, what }: Allowance): Promise<void> {
  const { count, seconds } = await addToCount(db, key, windowSeconds, new Date());
  if (count > most) throw overLimit(`${most} ${what}`, seconds);
}

/** Runs `attempt`, which gives null or false for a wrong secret. After too many, even the right one must wait. */
export async function limitFailures<Outcome>(
  c: AppContext,
  kind: "sign-in" | "admin",
  attempt: () => Promise<Outcome>,
): Promise<Outcome> {
  const { settings, db } = c.var;
  if (!settings.rateLimit) return attempt();
  const failures: Allowance = {
    key: `${kind}:${addressOf(c)}`,
    most: LIMITS.failedAttemptsPerMinute,
    windowSeconds: MINUTE,
    what: `failed ${kind} attempts a minute`,
  };
  await requireRoom(db, failures);
  const outcome = await attempt();
  if (!outcome) await spend(db, failures);
  return outcome;
}

/** For the whole server, because KV's write quota is. */
const REGISTRATIONS: Allowance = {
  key: "registrations",
  most: LIMITS.registrationsPerDay,
  windowSeconds: DAY,
  what: "client registrations a day",
};

export async function limitRegistrations(c: AppContext): Promise<void> {
  const { settings, db } = c.var;
  if (!settings.rateLimit) return;
  await requireRoom(db, REGISTRATIONS);
  await spend(db, REGISTRATIONS);
}
