import { overlap } from "./correlation.ts";
import { meanOf, type Series, type Span, whereBothKnown } from "./series.ts";

/** Sums over blocks of seconds, of the pairs alone: each side's distance from its mean, and how many pairs there are. */
interface Blocks {
  a: Float64Array;
  b: Float64Array;
  pairs: Float64Array;
  length: number;
}

/**
 * How many independent pairs those of `correlate` are worth, by Bartlett's formula: n / (1 + 2 * sum of the products of
 * the two series' autocorrelations). The sum runs until a product is no longer positive, or to a fifth of the pairs.
 * Longer shifts are taken on ever larger blocks, each standing for the shifts around it, so the cost is linear.
 */
export function effectivePairs(a: Series, b: Series, window: Span, lag: number): number {
  const blocks = blocksOfOneSecond(...overlap(a, b, window, lag));
  const { product: unshifted, pairs } = autocovariances(blocks, 0);
  let inflation = 1;
  for (let size = 1; ; size *= 2) {
    for (let shift = size === 1 ? 1 : 2; shift <= 3; shift++) {
      const product = autocovariances(blocks, shift).product / unshifted;
      if (!(product > 0) || shift * size > Math.max(pairs / 5, 1)) return pairs / inflation;
      inflation += 2 * size * product;
    }
    mergeNeighbours(blocks);
  }
}

function blocksOfOneSecond(first: Series, second: Series): Blocks {
  const { length } = first;
  const [a, b] = whereBothKnown(first, second);
  const pairs = new Float64Array(length);
  const [meanA, meanB] = [meanOf(a), meanOf(b)];
  for (let at = 0; at < length; at++) {
    pairs[at] = Number.isNaN(a[at]) ? 0 : 1;
    a[at] = pairs[at] === 1 ? (a[at] as number) - meanA : 0;
    b[at] = pairs[at] === 1 ? (b[at] as number) - meanB : 0;
  }
  return { a, b, pairs, length };
}

/** The product of the two sides' autocovariances at `shift` blocks, and the pairs of pairs that it rests on. */
function autocovariances({ a, b, pairs, length }: Blocks, shift: number): { product: number; pairs: number } {
  let sumA = 0;
  let sumB = 0;
  let count = 0;
  for (let at = shift; at < length; at++) {
    sumA += (a[at] as number) * (a[at - shift] as number);
    sumB += (b[at] as number) * (b[at - shift] as number);
    count += (pairs[at] as number) * (pairs[at - shift] as number);
  }
  return { product: (sumA / count) * (sumB / count), pairs: count };
}

function mergeNeighbours(blocks: Blocks): void {
  blocks.length >>= 1;
  for (const sums of [blocks.a, blocks.b, blocks.pairs]) {
    for (let at = 0; at < blocks.length; at++) sums[at] = (sums[2 * at] as number) + (sums[2 * at + 1] as number);
  }
}
