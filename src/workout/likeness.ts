// Tells which steps are ridden alike. Every device file of over 50 steps asks this of each one, and building a text
// key for a step costs several times what a few look-ups do.
import type { Step, StepEnd, Target } from "./model.ts";

type Trait = string | number | null | undefined;

/** A branch of the tree of traits. Most have one way on, which needs no map. */
interface Branch {
  id: number;
  trait?: Trait;
  next?: Branch;
  others?: Map<Trait, Branch>;
}

/** Gives numbers that are equal exactly when what they stand for is. */
export class Likeness {
  private count = 0;
  private readonly steps = this.branch();
  private readonly repeats = this.branch();

  /** By everything about a step but its path. */
  ofStep(step: Step): number {
    const { cues, stroke, equipment, exercise, weightKg } = step;
    let branch = this.follow(this.followEnd(this.steps, step.end), step.role);
    branch = this.followTarget(this.followTarget(branch, step.target), step.secondary);
    branch = this.follow(this.follow(branch, step.label), step.notes);
    if ((cues ?? stroke ?? equipment ?? exercise ?? weightKg) === undefined) return branch.id;
    const timedTexts = cues?.map(({ at, text }) => [at, text]);
    return this.follow(branch, JSON.stringify([timedTexts, stroke, equipment, exercise, weightKg])).id;
  }

  /** `ids` are the numbers of its content. */
  ofRepeat(count: number, ids: number[]): number {
    return ids.reduce((branch, id) => this.follow(branch, id), this.follow(this.repeats, count)).id;
  }

  private followEnd(from: Branch, end: StepEnd): Branch {
    if (end.kind === "time") return this.follow(from, end.seconds);
    if (end.kind === "distance") return this.follow(this.follow(this.follow(from, end.kind), end.shownIn), end.metres);
    return this.follow(from, JSON.stringify(Object.entries(end).sort()));
  }

  private followTarget(from: Branch, target: Target | undefined): Branch {
    if (!target) return this.follow(from, undefined);
    if (target.kind === "zone") return this.follow(this.follow(from, target.metric), target.zone);
    const isRamp = target.kind === "ramp";
    let branch = this.follow(from, target.unit);
    branch = this.follow(branch, target.paceUnit);
    branch = this.follow(branch, isRamp ? target.pieces : undefined);
    branch = this.follow(branch, isRamp ? target.from : target.low);
    return this.follow(branch, isRamp ? target.to : target.high);
  }

  private follow(from: Branch, trait: Trait): Branch {
    if (!from.next) {
      from.trait = trait;
      from.next = this.branch();
    }
    if (from.trait === trait) return from.next;
    from.others ??= new Map();
    const branch = from.others.get(trait) ?? this.branch();
    from.others.set(trait, branch);
    return branch;
  }

  private branch(): Branch {
    return { id: this.count++, trait: undefined, next: undefined, others: undefined };
  }
}
