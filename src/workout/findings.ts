import { LIMITS } from "../shared/limits.ts";

const MOST_LISTED = 100;

/** Errors or warnings as `path: reason`, each listed once, and capped so that a huge input gets a short reply. */
export class Findings {
  private readonly listed = new Set<string>();
  private unlisted = 0;

  /** How many were found, listed or not. */
  get size(): number {
    return this.listed.size + this.unlisted;
  }

  add(path: string, reason: string): void {
    const finding = `${path}: ${reason}`;
    if (this.listed.size < MOST_LISTED) this.listed.add(finding);
    else if (!this.listed.has(finding)) this.unlisted++;
  }

  list(): string[] {
    const listed = [...this.listed];
    return this.unlisted === 0 ? listed : [...listed, `spec: ${this.unlisted} more findings are not listed`];
  }
}

const MOST_NAMED = 5;
/** More than a workout has steps, so only a file of junk reaches it. */
const MOST_COUNTED = LIMITS.blocks + 1;

/** Losses grouped by kind: one warning for each, naming the steps that it touches, however many there are. */
export class Losses {
  private readonly pathsByReason = new Map<string, Set<string>>();

  add(path: string, reason: string): void {
    const paths = this.pathsByReason.get(reason);
    if (!paths) this.pathsByReason.set(reason, new Set([path]));
    else if (paths.size < MOST_COUNTED) paths.add(path);
  }

  list(): string[] {
    // Reasons shared by several steps go first, so that a flood of one-off reasons cannot push them past the cap.
    const entries = [...this.pathsByReason];
    if (entries.length > MOST_LISTED) entries.sort(([, a], [, b]) => b.size - a.size);
    const findings = new Findings();
    for (const [reason, paths] of entries) {
      const [first = "", ...named] = firstOf(paths, 1 + MOST_NAMED);
      const unnamed = paths.size - 1 - named.length;
      const rest = unnamed > 0 ? ` and ${paths.size < MOST_COUNTED ? unnamed : "many"} more` : "";
      findings.add(first, named.length > 0 ? `${reason} (also ${named.join(", ")}${rest})` : reason);
    }
    return findings.list();
  }
}

function firstOf(paths: Set<string>, most: number): string[] {
  const first: string[] = [];
  for (const path of paths) if (first.push(path) === most) break;
  return first;
}

/** Records a loss on the step being written. */
export type Lose = (reason: string) => void;
