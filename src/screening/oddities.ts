import { keepSpecimens, type Dataset } from '../datasets/dataset';
import { transpose } from '../linalg/matrix';
import { specimenAt } from '../spaces/space';
import { indicesWhere, percentile } from '../support/numbers';
import { counted, listed } from '../support/words';
import type { Repairs } from './collection';
import type { Finding } from './findings';
import { screenShapes } from './shapes';

const ODDITIES = {
  mirrored: {
    is: 'mirrored',
    fixed: 'were mirrored back',
    matters: 'The Kendall space takes that for a large change of shape; the affine space ignores it.',
  },
  misordered: {
    is: 'traced backwards, or from another start',
    fixed: 'were renumbered to match the rest',
    matters: 'Their landmarks do not correspond to the others’.',
  },
};

/** Finds, and as asked mends or drops, specimens that are mirrored or misordered; then ranks the rest. */
export function screened(whole: Dataset, repairs: Repairs, findings: Finding[], steps: string[]) {
  const { oddities, distances } = screenShapes(whole, whole.outline ?? false, repairs.like);
  const warnings = [...whole.warnings];
  const dropped = new Set<number>();
  for (const kind of ['mirrored', 'misordered'] as const) {
    const found = oddities.filter((oddity) => oddity.kind === kind);
    if (found.length === 0) continue;
    const ids = found.map(({ index }) => whole.ids[index]);
    const { is, fixed, matters } = ODDITIES[kind];
    const message = `${counted(ids.length, 'specimen looks', 'specimens look')} ${is}: ${listed(ids, 3)}.`;
    findings.push({
      kind,
      ids,
      details: ids,
      message: `${message} ${matters}`,
      shapes: found.slice(0, 4).map(({ index }) => specimenAt(whole, index)),
    });
    if (repairs[kind])
      steps.push(
        `Specimens that were ${is} (${ids.length}) ${repairs[kind] === 'fix' ? fixed : 'were left out'}.`,
      );
    for (const { index, mended } of found) {
      if (repairs[kind] === 'drop') dropped.add(index);
      else if (repairs[kind] === 'fix')
        whole.coordinates.set(transpose(mended).data, index * mended.data.length);
    }
  }
  const explained = new Set(oddities.map(({ index }) => index));
  const usual = percentile(distances, 0.5);
  const gross = whole.ids.filter(
    (_, i) => whole.count >= 8 && distances[i] > 6 * usual + 0.02 && !explained.has(i),
  );
  if (gross.length > 0)
    warnings.push(
      `Over six times as far from the typical shape as most specimens, so check for a misplaced landmark: ${listed(gross, 3)}.`,
    );
  const dataset = {
    ...(dropped.size > 0
      ? keepSpecimens(
          whole,
          indicesWhere(whole.count, (i) => !dropped.has(i)),
        )
      : whole),
    warnings,
  };
  return {
    dataset,
    distances: oddities.some(({ kind }) => repairs[kind])
      ? screenShapes(dataset, false, repairs.like).distances
      : distances,
  };
}
