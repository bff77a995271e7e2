import { version } from '../../package.json';
import { targetPhrase, grassmannian } from '../analysis/describe/sentences';
import { sizeSentence } from '../analysis/describe/shapes';
import type { FitResult } from '../analysis/fitting/fit';
import { spaceOf } from '../analysis/samples/embedding';
import { describeFilter } from '../analysis/samples/filters';
import type { Request } from '../analysis/settings/request';
import { counted, listed } from '../support/words';
import type { Results } from './results';

/** By the words that cite each. A report lists those that its paragraph has. */
const REFERENCES = {
  'Begelfor and Werman 2006': 'Begelfor, E. and Werman, M. (2006). Affine invariance revisited. CVPR.',
  'Doretto et al. 2003':
    'Doretto, G., Chiuso, A., Wu, Y. N. and Soatto, S. (2003). Dynamic textures. International Journal of Computer Vision 51(2), 91–109.',
  'Dryden et al. 2019':
    'Dryden, I. L., Kim, K.-R., Laughton, C. A. and Le, H. (2019). Principal nested shape space analysis of molecular dynamics data. Annals of Applied Statistics 13, 2213–2234.',
  'Fletcher 2012':
    'Fletcher, P. T. (2012). Geodesic regression and the theory of least squares on Riemannian manifolds. International Journal of Computer Vision 105(2), 171–185.',
  'Hong et al. 2014':
    'Hong, Y., Kwitt, R., Singh, N., Davis, B., Vasconcelos, N. and Niethammer, M. (2014). Geodesic regression on the Grassmannian. ECCV, LNCS 8690, 632–646.',
  'Kendall 1984':
    'Kendall, D. G. (1984). Shape manifolds, Procrustean metrics, and complex projective spaces. Bulletin of the London Mathematical Society 16, 81–121.',
  'Marcus et al. 2007':
    'Marcus, D. S. et al. (2007). Open Access Series of Imaging Studies (OASIS). Journal of Cognitive Neuroscience 19, 1498–1507.',
  'Yang and Vemuri':
    'Yang, C.-H. and Vemuri, B. C. Nested Grassmanns for dimensionality reduction with applications to shape analysis. Poster.',
};

export const referencesIn = (text: string): string[] =>
  Object.entries(REFERENCES)
    .filter(([citation]) => text.includes(citation))
    .map(([, reference]) => reference);

function dataSentences(
  request: Request,
  { ids, n, p, complex }: Pick<FitResult, 'ids' | 'n' | 'p' | 'complex'>,
) {
  const { dataset, settings } = request;
  const { clips, rows, dimensions } = dataset;
  const count = (noun: string) => counted(ids.length, `${dataset.simulated ? 'simulated ' : ''}${noun}`);
  const space = spaceOf(request);
  const windows = clips?.windowed
    ? ` (Gaussian-weighted windows of ${clips.spans[0].frames} frames${clips.spans[1]?.start ? `, one every ${clips.spans[1].start - clips.spans[0].start}` : ''})`
    : '';
  const things = clips
    ? `${count('clip')}${windows}`
    : space.pose
      ? `${count('specimen')} of ${rows} landmarks in ${dimensions}D`
      : count('sample');
  const lacking = dataset.count - ids.length;
  return [
    `We analysed ${things}, each as ${space.phrase(settings, dimensions)}: a point of the Grassmannian ${grassmannian(p, n, complex)}, which ignores ${space.ignores}.`,
    dataset.credit,
    ...(dataset.repairs ?? []),
    settings.where.length > 0 &&
      `Only specimens with ${listed(settings.where.map(describeFilter))} were used.`,
    settings.exclude.length > 0 && `We excluded ${listed(settings.exclude)}.`,
    lacking > 0 && `In all, ${lacking} of ${dataset.count} were left out.`,
  ];
}

function reductionSentence(
  { settings }: Request,
  { p, complex, m }: Pick<FitResult, 'p' | 'complex'> & { m?: number },
): string | undefined {
  const { to = m, method, distance, offset, supervised, labels } = settings;
  if (to === undefined) return undefined;
  const components = targetPhrase(method, { p, complex }, to);
  const how = {
    pca: `${components} by principal component analysis of their tangent coordinates at the Fréchet mean`,
    nested: `${components} by nested Grassmann reduction (Yang and Vemuri) with the ${distance} distance${offset ? ' and an offset' : ''}`,
    pga: `${components} by principal geodesic analysis`,
    pnss: `${components} by principal nested shape spaces (Dryden et al. 2019)`,
  }[method];
  return `The samples were reduced to ${how}${supervised ? `, supervised by ${labels}` : ''}.`;
}

const SHUFFLES = {
  samples: { noun: 'permutation', among: '' },
  'within subjects': { noun: 'permutation', among: ' within subjects' },
  'between subjects': { noun: 'permutation', among: ' between subjects' },
  'shifts in time': { noun: 'circular shift', among: '' },
};

function fitSentences(
  { request: { dataset, settings }, permutation, bootstrap, validation, groupTrends, groupTest }: Results,
  fit: FitResult,
) {
  const { by } = fit;
  const { alpha, sigma, subject, margin } = settings;
  const units = dataset.clips?.windowed
    ? 'blocks of windows'
    : subject === undefined
      ? 'samples'
      : `subjects (${subject})`;
  const overlaps = !dataset.clips?.windowed
    ? ''
    : settings.leak
      ? ', with held-out frames let into training'
      : ', with no held-out frame in any training window';
  const shuffles = permutation?.tests.map(
    ({ shuffled, tried }) => `${counted(tried, SHUFFLES[shuffled].noun)} of ${by}${SHUFFLES[shuffled].among}`,
  );
  return [
    `We regressed ${settings.to === undefined ? 'the subspaces' : 'their reconstructions'} on ${by} (Hong et al. 2014), fitting ${fit.phrase}${alpha > 0 ? `, with slope penalty α = ${alpha} and σ = ${sigma}` : ''}.`,
    'R² is one minus the summed squared geodesic distance to the curve over that to the Fréchet mean.',
    shuffles &&
      `The trend was tested by refitting under ${listed(shuffles)}${shuffles.length > 1 ? ', and doubling the smaller p' : ''}.`,
    bootstrap &&
      `The 95% interval for the speed is the basic bootstrap interval of its square, from ${bootstrap.resamples} resamples of ${units}.`,
    validation &&
      `Prediction error is the mean absolute error in ${by} of the curve’s nearest point${margin > 0 ? ` (up to ${100 * margin}% of the range beyond the data)` : ''}, over ${validation.folds} folds of ${units}${overlaps}.`,
    groupTrends &&
      `A geodesic was also fitted to each group of ${settings.groups}, and their velocities compared after parallel transport${groupTest ? `, with ${counted(groupTest.tried, 'permutation')} of the groups` : ''}.`,
  ];
}

/** What was done, as a paper's methods would say it. */
export function methodsOf(results: Results): string {
  const { request, fit, reduce, classification } = results;
  const result = fit ?? reduce;
  if (!result) return '';
  const { neighbours, labels, bins, seed } = request.settings;
  return [
    ...dataSentences(request, result),
    reductionSentence(request, result),
    ...(fit
      ? fitSentences(results, fit)
      : [
          'R² is one minus the summed squared geodesic distance to the reconstructions over that to the Fréchet mean.',
        ]),
    fit && sizeSentence(request, fit),
    classification &&
      `We classified ${labels}${bins ? ` in ${bins} groups` : ''} by the ${neighbours === 1 ? 'nearest neighbour' : `${neighbours} nearest neighbours`}, over ${classification.folds} folds with the reduction refitted in each.`,
    `All computing was done in Grassmann Lab ${version}, with seed ${seed}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
