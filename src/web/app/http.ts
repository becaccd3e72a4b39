import type { FailureBody } from "../../shared/failure.ts";

/** A refusal by the server, or status 0 when it could not be reached. */
export class RequestError extends Error {
  readonly status: number;
  /** Findings, each as `path: reason`. */
  readonly errors: string[];

  constructor(status: number, message: string, errors: string[] = []) {
    super(message);
    this.status = status;
    this.errors = errors;
  }
}

const UNREACHABLE = "The server cannot be reached. Your draft is kept, and editing and downloads still work.";
const TIMEOUT_MS = 60_000;

export async function send(token: string, method: string, path: string, body?: unknown): Promise<Response> {
  const response = await fetch(path, {
    method,
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new RequestError(0, UNREACHABLE);
  });
  if (response.ok) return response;
  const reply: Partial<FailureBody> | null = await response.json().catch(() => null);
  const reason = reply?.error ?? `The server answered with error ${response.status}. Try again.`;
  throw new RequestError(response.status, reason, reply?.errors);
}

export function isNameTaken(error: unknown): boolean {
  return error instanceof RequestError && error.status === 409 && error.errors.some((text) => text.startsWith("name:"));
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof RequestError && error.status === status;
}

/** Code that is fetched on demand fails as any request does once the server has gone. */
export function loaded<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch(() => {
    throw new RequestError(0, `${UNREACHABLE} Reload the page once it is back.`);
  });
}
