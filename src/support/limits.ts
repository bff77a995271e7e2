import { InputError } from './errors';
import { formatInteger } from './words';

const LIMITS = {
  specimens: 20_000,
  landmarks: 10_000,
  numbers: 100_000_000,
  megabytes: 256,
  /** Enough for the largest allowed data set (800 MB), and for as many numbers again in placed samples. */
  'megabytes in a project': 1600,
};

export const MEGABYTE = 2 ** 20;

export type Limit = keyof typeof LIMITS;

export function checkLimit(kind: Limit, amount: number): void {
  if (amount > LIMITS[kind]) {
    throw new InputError(
      `${formatInteger(Math.ceil(amount))} ${kind} is over the limit of ${formatInteger(LIMITS[kind])}.`,
    );
  }
}

export function checkSize(specimens: number, rows: number, columns: number): void {
  checkLimit('specimens', specimens);
  checkLimit('numbers', specimens * rows * columns);
}
