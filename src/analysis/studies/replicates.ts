import { InputError } from '../../support/errors';
import { formatInteger } from '../../support/words';

/** Refits that could be made, and what to say of those that could not, or did not converge. */
export function usableReplicates<Part extends { converged: boolean }>(
  parts: (Part | undefined)[],
  noun: string,
) {
  const usable = parts.filter((part) => part !== undefined);
  const failed = parts.length - usable.length;
  if (usable.length === 0 || 2 * failed > parts.length) {
    throw new InputError(
      `${formatInteger(failed)} of ${formatInteger(parts.length)} ${noun} left too few distinct values of the covariate to fit this model.`,
    );
  }
  const unconverged = usable.filter(({ converged }) => !converged).length;
  const warnings = [
    failed > 0 &&
      `${formatInteger(failed)} of ${formatInteger(parts.length)} ${noun} left too few distinct values to fit, and were not counted.`,
    unconverged > 0 &&
      `The solver did not converge in ${formatInteger(unconverged)} of ${formatInteger(parts.length)} ${noun}.`,
  ];
  return { usable, warnings: warnings.filter((warning) => warning !== false) };
}
