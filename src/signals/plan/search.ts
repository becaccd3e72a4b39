// Finds the best placement of a plan in a ride: a coarse sweep of offsets under several accounts of the stops,
// then a climb from the best few, to the second and one stop at a time. Whether the best is any good is judged elsewhere.
import type { Series } from "../series.ts";
import { Fit } from "./fit.ts";
import type { Placement } from "./placement.ts";
import type { Profile } from "./profile.ts";
import { firstFrom, type Stop } from "./stops.ts";
import { Sweep } from "./sweep.ts";

/** Pieces that sweeps may score for the sake of mixed accounts. */
const MIXTURES_BUDGET = 150_000;
const MOST_MIXTURES = 16;
const CLIMBS = 4;
/** A start that scores less than this share of the best one is not climbed from. */
const WORTH_CLIMBING = 0.5;
const MOST_ROUNDS = 3;
/** The longest stops around the workout are each decided alone. The others follow the account that the climb began with. */
const STOPS_DECIDED_ALONE = 12;
/** How long before the recording the workout may have begun. */
const EARLIEST_START = 1200;
/** What it costs to have begun during a pause, which fits as well as pausing soon after the start but is rarer. */
const PAUSED_START_COST = 0.05;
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
  const swept = accounts.flatMap((held) => search.summits(held)).sort(bestFirst);
  // Accounts that differ only in stops outside the workout find the same placement, which needs one climb.
  const distinct = swept.filter(
    ({ offset, score }, index) => offset !== swept[index - 1]?.offset || score !== swept[index - 1]?.score,
  );
  const least = WORTH_CLIMBING * (swept[0]?.score ?? 0);
  const starts = [atStart, ...distinct.slice(0, CLIMBS)].filter(({ score }) => score >= least);
  const climbed = [atStart, ...starts.map((candidate) => search.climb(candidate))];
  const best = climbed.sort(bestFirst)[0] as Candidate;
  return profile.isSteady && best.score <= Math.max(atStart.score * (1 + STEADY_MARGIN), 0) ? atStart : best;
}

class Search {
  private readonly fit: Fit;
  private readonly pieceCount: number;
  private readonly earliest: number;
  private readonly latest: number;
  private readonly planSeconds: number;
  private readonly sweep: Sweep;
  private readonly stops: Stop[];

  constructor(watts: Series, stops: Stop[], profile: Profile) {
    this.fit = new Fit(watts, profile);
    this.pieceCount = profile.pieces.seconds.length;
    this.planSeconds = profile.targets.length;
    this.earliest = profile.isSteady ? 0 : -Math.min(EARLIEST_START, Math.floor(this.planSeconds / 3));
    this.latest = watts.length - 1;
    this.sweep = new Sweep(this.fit, profile, this.earliest, this.latest);
    // Standing still says nothing about the clock of a plan that has no shape to confirm it.
    this.stops = profile.isSteady ? stops.filter(isPause) : stops;
  }

  /** Which stops held the clock: the pauses, none, all, and as many mixtures of the longest as there is time for. */
  accounts(): Stop[][] {
    const { stops } = this;
    const most = Math.min(MOST_MIXTURES, MIXTURES_BUDGET / this.sweep.cost(stops.length));
    let accounts = [stops.filter(isPause)];
    for (const stop of longest(stops)) {
      if (2 * accounts.length > most) break;
      accounts = [...accounts, ...accounts.map((held) => toggled(held, stop))];
    }
    // Where standstills are many they are coasting, and nobody held the clock for them all.
    for (const extreme of stops.length <= STOPS_DECIDED_ALONE ? [[], stops] : [[]]) {
      if (!accounts.some(({ length }) => length === extreme.length)) accounts.push(extreme);
    }
    return accounts;
  }

  candidate(offset: number, held: Stop[]): Candidate {
    const allowed = offset >= this.earliest && offset <= this.latest;
    if (!allowed) return { offset, held, score: Number.NEGATIVE_INFINITY };
    const latest = this.stops[firstFrom(this.stops, offset) - 1];
    const belief = latest && isPause(latest) && offset < latest.end ? 1 - PAUSED_START_COST : 1;
    return { offset, held, score: belief * this.fit.score(offset, held, this.pieceCount) };
  }

  summits(held: Stop[]): Candidate[] {
    return this.sweep.summits(held).map((offset) => this.candidate(offset, held));
  }

  climb(start: Candidate): Candidate {
    let best = this.nudge(start);
    const undecided = longest(this.stopsAround(start.offset));
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const before = best;
      for (const stop of undecided) best = this.reconsider(best, stop);
      if (best === before) break;
      best = this.nudge(best);
    }
    return best;
  }

  /** Those that could lie in a workout placed about here, even if the clock was held through them all. */
  private stopsAround(offset: number): Stop[] {
    let reach = offset + this.planSeconds;
    return this.stops.filter((stop) => {
      if (stop.end + lengthOf(stop) < offset - EARLIEST_START || stop.start > reach) return false;
      reach += lengthOf(stop);
      return true;
    });
  }

  /** Moves the offset by ever smaller amounts while that helps. */
  private nudge(start: Candidate): Candidate {
    let best = start;
    for (let move = this.sweep.stride; move >= 1; move = move === 1 ? 0 : Math.ceil(move / 2)) {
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

function longest(stops: Stop[]): Stop[] {
  return stops.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, STOPS_DECIDED_ALONE);
}
