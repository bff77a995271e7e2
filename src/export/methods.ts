import { version } from '../../package.json';
import type { FitResult } from '../analysis/fit';
import { spaceOf, type Request } from '../analysis/request';
import { describeFilter } from '../analysis/selection';
import { grassmannian } from '../analysis/sentences';
import { MODELS } from '../regression/models';
import { counted, figure, listed, plain } from '../support/words';
import type { Outcome } from './outcome';
import { breaksOf } from './summary';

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
    `We analysed ${things}, each as ${space.phrase(settings)}: a point of the Grassmannian ${grassmannian(p, n, complex)}, which ignores ${space.ignores}.`,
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
  { p, complex }: Pick<FitResult, 'p' | 'complex'>,
): string | undefined {
  const { to, method, distance, offset, supervised, labels } = settings;
  if (to === undefined) return undefined;
  const components = counted(p * (to - p), `${complex ? 'complex ' : ''}dimension`);
  const how = {
    nested: `${grassmannian(p, to, complex)} by nested Grassmann reduction (Yang and Vemuri) with the ${distance} distance${offset ? ' and an offset' : ''}`,
    pga: `${components} by principal geodesic analysis`,
    pnss: `${components} by principal nested shape spaces (Dryden et al. 2019)`,
  }[method];
  return `The samples were reduced to ${how}${supervised ? `, supervised by ${labels}` : ''}.`;
}

function fitSentences(
  { request: { dataset, settings }, permutation, bootstrap, validation, groupTrends, groupTest }: Outcome,
  fit: FitResult,
) {
  const { by, model, solver, alpha, sigma, subject, margin } = settings;
  const breaks = `at ${listed(breaksOf(fit).map((value) => plain(value, 4)))} (${settings.breaks === 'auto' ? 'chosen by cross-validation, afresh in every refit' : 'set by hand'})`;
  const { phrase, hasBreaks, ownSolver } = MODELS[model];
  const astray =
    fit.outliers &&
    `, which set aside ${counted(fit.outliers.ids.length, 'sample')} beyond ${figure(fit.outliers.threshold)} radians`;
  const curve = `${phrase}${hasBreaks ? ` ${breaks}` : ''}${astray ?? ''}`;
  const how =
    ownSolver ??
    (solver === 'newton' ? 'Gauss–Newton on Jacobi fields (Fletcher 2012)' : 'geodesic shooting');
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
    ({ shuffled, tried }) =>
      `${counted(tried, shuffled === 'shifts in time' ? 'circular shift' : 'permutation')} of ${by}${shuffled.endsWith('subjects') ? ` ${shuffled}` : ''}`,
  );
  return [
    `We regressed ${settings.to === undefined ? 'the subspaces' : 'their reconstructions'} on ${by} (Hong et al. 2014), fitting ${curve}, using ${how}${alpha > 0 ? `, with slope penalty α = ${alpha} and σ = ${sigma}` : ''}.`,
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
export function methodsOf(outcome: Outcome): string {
  const { request, fit, reduce, classification } = outcome;
  const result = fit ?? reduce;
  if (!result) return '';
  const { neighbours, labels, bins, seed } = request.settings;
  return [
    ...dataSentences(request, result),
    reductionSentence(request, result),
    ...(fit
      ? fitSentences(outcome, fit)
      : [
          'R² is one minus the summed squared geodesic distance to the reconstructions over that to the Fréchet mean.',
        ]),
    classification &&
      `We classified ${labels}${bins ? ` in ${bins} groups` : ''} by the ${neighbours === 1 ? 'nearest neighbour' : `${neighbours} nearest neighbours`}, over ${classification.folds} folds with the reduction refitted in each.`,
    `All computing was done in Grassmann Lab ${version}, with seed ${seed}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
