import { columns, norm, scaleColumns, type Matrix } from '../linalg/matrix';
import { timesTranspose } from '../linalg/products';
import { compactSvd } from '../linalg/svd';
import { InputError } from '../support/errors';
import { pointwise } from './space';

/** An orthonormal basis of the columns' span. */
export function basisOf(specimen: Matrix): Matrix {
  const lengthOf = (j: number) => norm(columns(specimen, j, 1)) || 1;
  const { u, s, w } = compactSvd(scaleColumns(specimen, (j) => 1 / lengthOf(j)));
  if (s[0] === 0) throw new InputError('is all zeros, so it spans nothing');
  if (s[s.length - 1] <= 1e-10) throw new InputError('has columns that are not independent');
  return timesTranspose(u, w);
}

/** The span of the sample's columns. */
export const subspace = pointwise({
  label: 'Subspace',
  ignores: 'the choice of basis, including signs and lengths',
  phrase: () => 'the span of its columns',

  checkDimensions: (rows, dimensions) =>
    rows > dimensions
      ? undefined
      : `Each sample is ${rows}×${dimensions}. Its columns span a proper subspace only with more rows than columns.`,

  embed: basisOf,

  recover: (point) => point,
});
