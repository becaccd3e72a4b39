const STATUS = {
  bad_input: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  wrong_method: 405,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  upstream: 502,
  unavailable: 503,
} as const;

type FailureKind = keyof typeof STATUS;

export interface FailureBody {
  ok: false;
  error: string;
  errors?: string[];
  [detail: string]: unknown;
}

/** A refusal that the caller can act on. Anything else that is thrown is our fault, and is logged rather than shown. */
export class Failure extends Error {
  readonly kind: FailureKind;
  /** Findings, each as `path: reason`. */
  readonly errors: string[];
  /** Further fields for the reply. */
  readonly details: Record<string, unknown>;

  constructor(kind: FailureKind, message: string, errors: string[] = [], details: Record<string, unknown> = {}) {
    super(message);
    this.name = "Failure";
    this.kind = kind;
    this.errors = errors;
    this.details = details;
  }

  get status(): (typeof STATUS)[FailureKind] {
    return STATUS[this.kind];
  }

  toBody(): FailureBody {
    return { ok: false, error: this.message, ...(this.errors.length > 0 && { errors: this.errors }), ...this.details };
  }
}

export function badInput(message: string, errors: string[] = []): Failure {
  return new Failure("bad_input", message, errors);
}

/** Bad input whose one sentence repeats the first finding, for clients that show nothing else. */
export function invalid(subject: string, errors: string[]): Failure {
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
  return badInput(`Invalid ${subject}: ${errors[0]}${more}`, errors);
}
