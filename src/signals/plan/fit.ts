import type { Series } from "../series.ts";
import type { Profile } from "./profile.ts";
import { firstFrom, type Stop } from "./stops.ts";

/** A ride whose swings are less than this share of the plan's shows that much less of it. */
const FULL_SWING = 0.9;
/** Riding this share above or below the plan halves the score. */
const LEVEL_SCALE = 0.35;
/** The most that it costs to have given the workout up and ridden on. */
const GIVING_UP_COST = 0.2;
/** The most that it costs to say that the clock was held through a standstill, which might be mere coasting. */
const STANDSTILL_COST = 0.08;
/** What it costs to have begun before the recording, against the share of the plan that is lost. */
const EARLY_START_COST = 4;
/** What the first seconds of the plan to fall in a pause cost, against the share of it that they are. */
const UNSEEN_COST = 0.1;
/** A second of a steady plan counts in favour when it is within this share of the target. */
const STEADY_REACH = 0.25;
/** Small enough to matter only between placements that explain the ride equally well. */
const TIE_BREAK = 1e-3;

/** Scores placements of one plan in one ride, each in time proportional to the plan's pieces and not its length. */
export class Fit {
  private readonly profile: Profile;
  private readonly rideSeconds: number;
  /** Running totals, up to but excluding each second. */
  private readonly counts: Int32Array;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;

  constructor(watts: Series, profile: Profile) {
    const { isSteady, meanWatts, floor, ceiling } = profile;
    const reach = STEADY_REACH * meanWatts;
    const counts = new Int32Array(watts.length + 1);
    const sums = new Float64Array(watts.length + 1);
    const squares = new Float64Array(watts.length + 1);
    this.profile = profile;
    this.rideSeconds = watts.length;
    this.counts = counts;
    this.sums = sums;
    this.squares = squares;
    for (let second = 0; second < watts.length; second++) {
      const value = watts[second] as number;
      const isKnown = !Number.isNaN(value);
      let counted = 0;
      if (isKnown && isSteady) counted = Math.max(reach - Math.abs(value - meanWatts), -reach);
      else if (isKnown) counted = Math.max(floor, Math.min(value, ceiling));
      counts[second + 1] = (counts[second] as number) + (isKnown ? 1 : 0);
      sums[second + 1] = (sums[second] as number) + counted;
      squares[second + 1] = (squares[second] as number) + counted * counted;
    }
  }

  /**
   * How much of the shape of the plan's first `pieceCount` pieces the ride shows; for a steady plan, how near the ride
   * stays to it. The rider may have given up at any point, so the best opening part is what counts.
   */
  score(offset: number, held: Stop[], pieceCount: number): number {
    const { counts, sums, squares, rideSeconds } = this;
    const { seconds, watts } = this.profile.pieces;
    const planSeconds = this.profile.targets.length;
    const tally = new Tally();
    let hold = firstFrom(held, offset);
    let end = offset;
    let from = Math.max(offset, 0);
    let belief = 1;
    let latest = 0;
    let best = 0;
    for (let piece = 0; piece < pieceCount; piece++) {
      const target = watts[piece] as number;
      end += seconds[piece] as number;
      for (;;) {
        const stop = hold < held.length && (held[hold] as Stop).start < end ? (held[hold++] as Stop) : null;
        const to = stop ? stop.start : Math.min(end, rideSeconds);
        if (to > from && !Number.isNaN(target)) {
          const count = (counts[to] as number) - (counts[from] as number);
          const sum = (sums[to] as number) - (sums[from] as number);
          tally.add(target, to - from, count, sum, (squares[to] as number) - (squares[from] as number));
        }
        from = stop ? stop.end : Math.max(from, to);
        if (!stop) break;
        end += stop.end - stop.start;
        if (stop.kind !== "pause") belief *= 1 - Math.min((2 * (stop.end - stop.start)) / planSeconds, STANDSTILL_COST);
      }
      latest = tally.shapeShown();
      if (latest > best) best = latest;
    }
    // A start before the recording's is doubtful, and so is a late start that pushes the end out of the ride.
    if (offset < 0) belief /= 1 - (EARLY_START_COST * offset) / planSeconds;
    else belief *= 1 - Math.max(0, Math.min(offset, end - rideSeconds)) / 2 / planSeconds;
    const shown = Math.max(best - (best - latest) / 3, best * (1 - GIVING_UP_COST));
    const fit = this.profile.isSteady ? tally.ridden : shown;
    return fit * belief - TIE_BREAK * (2 * Math.abs(offset) + Math.abs(end - rideSeconds));
  }
}

/** Sums over the seconds of the plan that fall within the ride, and over those of them that have power. */
class Tally {
  private seconds = 0;
  private targets = 0;
  private targetSquares = 0;
  private seen = 0;
  private planned = 0;
  private plannedSquares = 0;
  ridden = 0;
  private riddenSquares = 0;
  private products = 0;

  add(target: number, seconds: number, seen: number, sum: number, squares: number): void {
    this.seconds += seconds;
    this.targets += seconds * target;
    this.targetSquares += seconds * target * target;
    this.seen += seen;
    this.planned += seen * target;
    this.plannedSquares += seen * target * target;
    this.ridden += sum;
    this.riddenSquares += squares;
    this.products += sum * target;
  }

  /** The plan's variation times the share that the ride has in common with it, less for a wrong level or for gaps. */
  shapeShown(): number {
    const { seconds, seen, planned, ridden } = this;
    const covariance = this.products * seen - ridden * planned;
    const plannedSpread = this.plannedSquares * seen - planned * planned;
    const riddenSpread = this.riddenSquares * seen - ridden * ridden;
    if (covariance <= 0 || plannedSpread <= seen || riddenSpread <= seen) return 0;
    // A search spends most of its time here, and most of that dividing, so the factors share one denominator.
    const perSecond = 1 / seconds;
    const variation = this.targetSquares - this.targets * this.targets * perSecond;
    const unseen = (seconds - seen) * perSecond;
    const coverage = 1 - unseen * (UNSEEN_COST + (1 - UNSEEN_COST) * unseen);
    const spreads = plannedSpread * Math.max(riddenSpread, FULL_SWING * FULL_SWING * plannedSpread);
    const leeway = LEVEL_SCALE * planned;
    return (
      (variation * coverage * covariance * covariance * leeway) / (spreads * (leeway + Math.abs(ridden - planned)))
    );
  }
}
