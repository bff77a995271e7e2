import { range } from 'd3-array';
import type { Dataset } from '../datasets/dataset';
import { columns, norm } from '../linalg/matrix';
import { centred } from '../spaces/landmarks';
import { specimenAt } from '../spaces/space';
import { average, bounds, evenIndices } from '../support/numbers';

/** All on one side of 1, as a cosine or its inverse is, or else within a hundredth of it. */
const nearOne = (sizes: number[]): boolean =>
  sizes.every((size) => size < 1.01) || sizes.every((size) => size > 0.99);

/**
 * Whether a superimposition has already removed the specimens' sizes. A Procrustes fit centres them and gives them
 * one size, or size cos ρ or 1 / cos ρ if it is a full fit or a projection. Bookstein's fixes two landmarks.
 */
function isAligned(dataset: Dataset): boolean {
  const { count, rows, dimensions } = dataset;
  if (count < 3) return false;
  const specimens = evenIndices(count, 200).map((i) => specimenAt(dataset, i));
  const sizes = specimens.map((specimen) => norm(centred(specimen)));
  const [smallest, largest] = bounds(sizes);
  const areCentred = specimens.every((specimen, i) =>
    range(dimensions).every((axis) => Math.abs(average(columns(specimen, axis, 1).data)) < 1e-3 * sizes[i]),
  );
  if (areCentred) return largest < 1.002 * smallest || (smallest > 0.85 && largest < 1.15 && nearOne(sizes));
  const fixedAt = (...point: number[]) =>
    range(rows).some((row) =>
      specimens.every(({ data }) =>
        range(dimensions).every((axis) => Math.abs(data[row + axis * rows] - (point[axis] ?? 0)) < 1e-9),
      ),
    );
  return (fixedAt(0) && fixedAt(1)) || (fixedAt(-0.5) && fixedAt(0.5));
}

/** Records that sizes mean nothing, if the specimens are landmarks that are already aligned. */
export function withAlignmentNoted(dataset: Dataset): Dataset {
  if (dataset.kind !== 'landmarks' || !isAligned(dataset)) return dataset;
  return {
    ...dataset,
    sizeless: 'the specimens are already aligned and scaled',
    warnings: [
      ...dataset.warnings,
      'The specimens are already aligned and scaled, so their sizes mean nothing.',
    ],
  };
}
