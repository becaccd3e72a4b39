import { summarise } from "../statistics.ts";
import type { Fit } from "./fit.ts";
import type { Profile } from "./profile.ts";
import type { Stop } from "./stops.ts";

/** Pieces scored by a sweep, which is what bounds the cost of a long ride with a long plan. */
const BUDGET = 14_000;
/** The same, for scoring the whole plan at the offsets that a sweep picks. */
const SUMMITS_BUDGET = 6000;
const FEWEST_PIECES = 9;
const MOST_OFFSETS = 4000;
const LONGEST_STRIDE = 30;
/** An offset whose opening scores less than this share of the best one's is not worth a closer look. */
const PROMISING = 0.3;
const STRONG = 0.8;
const EARLIEST_KEPT = 4;

/** Tries the plan's opening pieces at evenly spaced offsets across the whole ride. */
export class Sweep {
  readonly stride: number;
  private readonly fit: Fit;
  private readonly first: number;
  private readonly pieceCount: number;
  private readonly openingSeconds: number;
  private readonly mostSummits: number;
  /** The score at each offset, had the clock never been held. */
  private readonly unheld: Float64Array;

  constructor(fit: Fit, { pieces: { seconds } }: Profile, earliest: number, latest: number) {
    // A third of a short piece cannot step over the offset at which the pieces line up.
    const shortPiece = seconds.toSorted()[seconds.length >> 2] as number;
    this.stride = Math.ceil(Math.max(Math.min(shortPiece / 3, LONGEST_STRIDE), latest / MOST_OFFSETS));
    this.fit = fit;
    this.first = earliest - (earliest % this.stride);
    const offsets = Math.floor((latest - this.first) / this.stride) + 1;
    this.pieceCount = Math.min(seconds.length, Math.max(FEWEST_PIECES, Math.floor(BUDGET / offsets)));
    this.openingSeconds = seconds.subarray(0, this.pieceCount).reduce((sum, piece) => sum + piece);
    this.mostSummits = Math.ceil(SUMMITS_BUDGET / seconds.length);
    this.unheld = new Float64Array(offsets);
    const none: Stop[] = [];
    for (let index = 0; index < offsets; index++) this.unheld[index] = this.scoreAt(index, none);
  }

  /** Roughly what one call of `summits` costs, in pieces scored. */
  cost(stops: number): number {
    return this.unheld.length * (this.pieceCount + 4 * stops);
  }

  /** The best of the offsets at which the opening fits better than it does just beside them. */
  summits(held: Stop[]): number[] {
    const scores = this.scores(held);
    const top = summarise(scores).max;
    const summits: number[] = [];
    for (let index = 0; index < scores.length; index++) {
      const score = scores[index] as number;
      const before = scores[Math.max(index - 1, 0)] as number;
      const after = scores[Math.min(index + 1, scores.length - 1)] as number;
      if (score >= Math.max(PROMISING * top, before, after)) summits.push(index);
    }
    // In one long set every repeat looks like the opening, and noise decides which looks best, so the first are kept too.
    const isStrong = (index: number): boolean => this.offsetAt(index) >= 0 && (scores[index] as number) >= STRONG * top;
    const earliest = summits.filter(isStrong).slice(0, EARLIEST_KEPT);
    const best = summits.sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, this.mostSummits);
    return [...new Set([...best, ...earliest])].map((index) => this.offsetAt(index));
  }

  /** A stop changes the score of only those offsets whose opening it falls in. */
  private scores(held: Stop[]): Float64Array {
    const scores = this.unheld.slice();
    let index = 0;
    for (const { start } of held) {
      index = Math.max(index, Math.floor((start - this.openingSeconds - this.first) / this.stride));
      for (; index < scores.length && this.offsetAt(index) <= start; index++) scores[index] = this.scoreAt(index, held);
    }
    return scores;
  }

  private offsetAt(index: number): number {
    return this.first + index * this.stride;
  }

  private scoreAt(index: number, held: Stop[]): number {
    return this.fit.score(this.offsetAt(index), held, this.pieceCount);
  }
}
