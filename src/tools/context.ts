import { Failure } from "../shared/failure.ts";
import type { Settings } from "../shared/settings.ts";
import type { Database } from "../store/database.ts";
import type { User } from "../store/users.ts";

export interface Account {
  user: User;
  db: Database;
}

/** What a surface (HTTP or the command line) knows about a call. */
export interface Surroundings {
  now: Date;
  settings: Settings;
  /** Where links in results point. Null on the command line. */
  origin: string | null;
  account: Account | null;
}

/** All that a tool may reach beyond its arguments. */
export interface ToolContext extends Surroundings {}

export function createContext(surroundings: Surroundings): ToolContext {
  return surroundings;
}

export function accountOf({ account }: ToolContext): Account {
  if (account) return account;
  throw new Failure("unauthorized", "This needs an account: sign in, or send the header Authorization: Bearer wk_….");
}
