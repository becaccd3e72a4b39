const MOST_TERMS = 1000;
const PRECISION = 1e-13;

/** The chance of a t at least this far from zero, on either side. `degrees` need not be whole. */
export function twoTailedP(t: number, degrees: number): number {
  return incompleteBeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/** The regularised incomplete beta function, by its continued fraction. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  // The fraction converges quickly on this side of the mean alone.
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let numerator = 1;
  let denominator = 0;
  let fraction = 1;
  for (let term = 1; term <= MOST_TERMS; term++) {
    const m = term >> 1;
    const top = term % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m);
    const coefficient = (top * x) / ((a + term - 1) * (a + term));
    denominator = 1 / (1 + coefficient * denominator);
    numerator = 1 + coefficient / numerator;
    fraction *= numerator * denominator;
    if (Math.abs(numerator * denominator - 1) < PRECISION) break;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) / (a * fraction);
}

/** Stirling's series, after stepping up to where it is accurate. */
function logGamma(of: number): number {
  let x = of;
  let stepped = 1;
  for (; x < 15; x++) stepped *= x;
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series - Math.log(stepped);
}
