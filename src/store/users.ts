import type { Database } from "./database.ts";
import { randomId } from "./ids.ts";

export interface User {
  id: string;
  name: string;
  /** Rises each time the token is replaced. */
  generation: number;
}

const USER = "id, name, token_generation AS generation";

export async function insertUser(db: Database, name: string, tokenHash: string, now: Date): Promise<User> {
  const id = randomId(12);
  await db.all(
    "INSERT INTO users (id, name, token_hash, created_at) VALUES (?, ?, ?, ?)",
    id,
    name,
    tokenHash,
    now.toISOString(),
  );
  return { id, name, generation: 1 };
}

export function userById(db: Database, id: string): Promise<User | null> {
  return db.first(`SELECT ${USER} FROM users WHERE id = ?`, id);
}

export function userByTokenHash(db: Database, tokenHash: string): Promise<User | null> {
  return db.first(`SELECT ${USER} FROM users WHERE token_hash = ?`, tokenHash);
}
