/** ln Γ(x) for x > 0, by Stirling's series once the recurrence has raised x past 10. */
export function logGamma(x: number): number {
  if (x < 10) return logGamma(x + 1) - Math.log(x);
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * x * x)) / (x * x)) / (x * x)) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** The regularized incomplete beta function Iₓ(a, b), by its hypergeometric series on the side where that is short. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let sum = 1;
  for (let k = 0, term = 1; term > 1e-16 * sum; k++) {
    term *= (x * (a + b + k)) / (a + 1 + k);
    sum += term;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return (Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) * sum) / a;
}

/** The probability that an F variable with these degrees of freedom exceeds `value`. */
export const fTail = (value: number, numerator: number, denominator: number): number =>
  value > 0
    ? incompleteBeta(denominator / (denominator + numerator * value), denominator / 2, numerator / 2)
    : 1;

/** The value that an F variable exceeds with this probability, by bisection of its logarithm. */
export function fCritical(probability: number, numerator: number, denominator: number): number {
  let [low, high] = [-20, 40];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (fTail(Math.exp(middle), numerator, denominator) > probability) low = middle;
    else high = middle;
  }
  return Math.exp(high);
}
