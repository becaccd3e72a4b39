// Finds the best placement of a plan in a ride: a coarse sweep of offsets under several accounts of the stops,
// then a climb from the best few, to the second and one stop at a time. Whether the best is any good is judged elsewhere.
import type { Series } from "../series.ts";
import { Fit } from "./fit.ts";
import type { Placement } from "./placement.ts";
import type { Profile } from "./profile.ts";
import type { Stop } from "./stops.ts";

/** Pieces scored by each stage of a sweep, which is what bounds the cost of a long ride with a long plan. */
const SWEEP_BUDGET = 30_000;
const FEWEST_SWEPT_PIECES = 16;
const MOST_SWEPT_OFFSETS = 4000;
const LONGEST_STRIDE = 30;
const MIXTURES_BUDGET = 100_000;
const MOST_MIXTURES = 16;
const CLIMBS = 4;
const MOST_ROUNDS = 3;
/** The longest stops are each decided alone. The others follow the account that the climb began with. */
const STOPS_DECIDED_ALONE = 12;
/** How long before the recording the workout may have begun. */
const EARLIEST_START = 1200;
/** A steady plan starts with the ride unless elsewhere is better by this share. */
const STEADY_MARGIN = 0.02;

interface Candidate extends Placement {
  score: number;
}

const bestFirst = (a: Candidate, b: Candidate): number => b.score - a.score;
const isPause = ({ kind }: Stop): boolean => kind === "pause";
const lengthOf = ({ start, end }: Stop): number => end - start;

export function bestPlacement(watts: Series, stops: Stop[], profile: Profile): Placement {
  const search = new Search(watts, stops, profile);
  const accounts = search.accounts();
  const atStart = accounts.map((held) => search.candidate(0, held)).sort(bestFirst)[0] as Candidate;
  const swept = accounts.flatMap((held) => search.sweep(held)).sort(bestFirst);
  const climbed = [atStart, ...swept.slice(0, CLIMBS)].map((candidate) => search.climb(candidate));
  const best = climbed.sort(bestFirst)[0] as Candidate;
  return profile.isSteady && best.score <= Math.max(atStart.score * (1 + STEADY_MARGIN), 0) ? atStart : best;
}

class Search {
  private readonly fit: Fit;
  private readonly pieceCount: number;
  private readonly earliest: number;
  private readonly latest: number;
  private readonly stride: number;
  /** How many of the plan's pieces a sweep looks at. */
  private readonly opening: number;
  private readonly stops: Stop[];
  private readonly longestStops: Stop[];

  constructor(watts: Series, stops: Stop[], profile: Profile) {
    this.fit = new Fit(watts, profile);
    this.pieceCount = profile.pieces.seconds.length;
    this.earliest = profile.isSteady ? 0 : -Math.min(EARLIEST_START, Math.floor(profile.targets.length / 3));
    this.latest = watts.length - 1;
    // A third of a short piece cannot step over the offset at which the pieces line up.
    const shortPiece = profile.pieces.seconds.toSorted()[this.pieceCount >> 2] as number;
    const fine = Math.min(shortPiece / 3, LONGEST_STRIDE);
    this.stride = Math.ceil(Math.max(fine, watts.length / MOST_SWEPT_OFFSETS));
    const affordable = Math.floor((SWEEP_BUDGET * this.stride) / watts.length);
    this.opening = Math.min(this.pieceCount, Math.max(FEWEST_SWEPT_PIECES, affordable));
    // Standing still says nothing about the clock of a plan that has no shape to confirm it.
    this.stops = profile.isSteady ? stops.filter(isPause) : stops;
    this.longestStops = this.stops.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, STOPS_DECIDED_ALONE);
  }

  /** Which stops held the clock: the pauses, none, all, and as many mixtures of the longest as there is time for. */
  accounts(): Stop[][] {
    const { stops } = this;
    const eachSweep = ((this.latest - this.earliest) / this.stride) * (this.opening + stops.length);
    let accounts = [stops.filter(isPause)];
    for (const stop of this.longestStops) {
      if (2 * accounts.length > Math.min(MOST_MIXTURES, MIXTURES_BUDGET / eachSweep)) break;
      accounts = [...accounts, ...accounts.map((held) => toggled(held, stop))];
    }
    for (const extreme of [[], stops])
      if (!accounts.some(({ length }) => length === extreme.length)) accounts.push(extreme);
    return accounts;
  }

  candidate(offset: number, held: Stop[]): Candidate {
    const allowed = offset >= this.earliest && offset <= this.latest;
    return { offset, held, score: allowed ? this.fit.score(offset, held, this.pieceCount) : Number.NEGATIVE_INFINITY };
  }

  /** The offsets at which the plan's opening fits better than it does just beside them, scored on the whole plan. */
  sweep(held: Stop[]): Candidate[] {
    const { stride, pieceCount, opening } = this;
    const first = Math.ceil(this.earliest / stride) * stride + 0;
    const scores = new Float64Array(Math.floor((this.latest - first) / stride) + 1);
    for (let index = 0; index < scores.length; index++)
      scores[index] = this.fit.score(first + index * stride, held, opening);
    const summits: Candidate[] = [];
    for (let index = 0; index < scores.length; index++) {
      const score = scores[index] as number;
      if (score < (scores[index - 1] ?? score) || score < (scores[index + 1] ?? score)) continue;
      summits.push({ offset: first + index * stride, held, score });
    }
    return summits
      .sort(bestFirst)
      .slice(0, Math.ceil(SWEEP_BUDGET / 4 / pieceCount))
      .map(({ offset }) => this.candidate(offset, held));
  }

  climb(start: Candidate): Candidate {
    let best = this.nudge(start);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const before = best;
      for (const stop of this.longestStops) best = this.reconsider(best, stop);
      if (best === before) break;
      best = this.nudge(best);
    }
    return best;
  }

  /** Moves the offset by ever smaller amounts while that helps. */
  private nudge(start: Candidate): Candidate {
    let best = start;
    for (let move = this.stride; move >= 1; move = move === 1 ? 0 : Math.ceil(move / 2)) {
      const { offset, held } = best;
      best = better(best, better(this.candidate(offset - move, held), this.candidate(offset + move, held)));
    }
    return best;
  }

  /** Tries the other account of one stop, keeping in place first what comes before it and then what comes after. */
  private reconsider(current: Candidate, stop: Stop): Candidate {
    const held = toggled(current.held, stop);
    const moved = current.offset + (current.held.length - held.length) * lengthOf(stop);
    return better(current, better(this.candidate(current.offset, held), this.candidate(moved, held)));
  }
}

function better(a: Candidate, b: Candidate): Candidate {
  return b.score > a.score ? b : a;
}

function toggled(held: Stop[], stop: Stop): Stop[] {
  return held.includes(stop)
    ? held.filter((other) => other !== stop)
    : [...held, stop].sort((a, b) => a.start - b.start);
}
