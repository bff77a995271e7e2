import { version } from '../../package.json';
import { grassmannian, targetPhrase } from '../analysis/describe/sentences';
import { sizeSentence } from '../analysis/describe/shapes';
import { heldPhrase } from '../analysis/describe/statistics';
import type { FitResult } from '../analysis/fitting/fit';
import { spaceOf } from '../analysis/samples/embedding';
import type { Filter } from '../analysis/samples/filters';
import { selectedRows } from '../analysis/samples/selection';
import type { Request } from '../analysis/settings/request';
import { levelsAlong, speedVaries } from '../regression/curves/curve';
import { parseFormula, type Term, type Variable } from '../regression/design/formula';
import { counted, listed, formatTrimmed, formatInteger } from '../support/words';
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
  'Holm 1979':
    'Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics 6, 65–70.',
  'Hong et al. 2014':
    'Hong, Y., Kwitt, R., Singh, N., Davis, B., Vasconcelos, N. and Niethammer, M. (2014). Geodesic regression on the Grassmannian. ECCV, LNCS 8690, 632–646.',
  'Kendall 1984':
    'Kendall, D. G. (1984). Shape manifolds, Procrustean metrics, and complex projective spaces. Bulletin of the London Mathematical Society 16, 81–121.',
  'Kim et al. 2014':
    'Kim, H. J. et al. (2014). Multivariate general linear models (MGLM) on Riemannian manifolds with applications to statistical analysis of diffusion weighted images. CVPR.',
  'Marcus et al. 2007':
    'Marcus, D. S. et al. (2007). Open Access Series of Imaging Studies (OASIS). Journal of Cognitive Neuroscience 19, 1498–1507.',
  'Yang and Vemuri':
    'Yang, C.-H. and Vemuri, B. C. Nested Grassmanns for dimensionality reduction with applications to shape analysis. Poster.',
};

export const referencesIn = (text: string): string[] =>
  Object.entries(REFERENCES)
    .filter(([citation]) => text.includes(citation))
    .map(([, reference]) => reference);

/** Finishes "the specimens whose …". */
function filterClause({ column, values, low, high }: Filter): string {
  if (values)
    return `${column} was ${listed(
      values.map((value) => value || 'missing'),
      Infinity,
      'or',
    )}`;
  const ends = [
    low !== undefined && `at least ${formatTrimmed(low)}`,
    high !== undefined && `at most ${formatTrimmed(high)}`,
  ];
  return `${column} was ${listed(ends.filter((end) => end !== false)) || 'known'}`;
}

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
  const used = new Set(ids);
  const incomplete = selectedRows(dataset, settings)
    .map((i) => dataset.ids[i])
    .filter((id) => !used.has(id));
  return [
    `We analysed ${things}, each as ${space.phrase(settings, dimensions)}: a point of the Grassmannian ${grassmannian(p, n, complex)}, which ignores ${space.ignores}.`,
    dataset.credit,
    ...(dataset.repairs ?? []),
    settings.where.length > 0 &&
      `We used only the specimens whose ${listed(settings.where.map(filterClause), Infinity)}.`,
    settings.exclude.length > 0 && `We excluded ${listed(settings.exclude, Infinity)}.`,
    incomplete.length > 0 &&
      `We left out ${listed(incomplete, Infinity)}, for lack of a value that the analysis needs.`,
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

/** What is flipped, held out or resampled. */
const unitsOf = ({ dataset, settings: { subject } }: Request): string =>
  dataset.clips?.windowed
    ? 'blocks of windows'
    : subject === undefined
      ? 'single specimens'
      : `whole subjects (as named by ${subject})`;

function variableInWords({ column, log, factor, df = 1 }: Variable): string {
  const value = log ? `the logarithm of ${column}` : column;
  if (factor) return `${column} (as a category)`;
  return df > 1 ? `a natural cubic spline in ${value} (${df} degrees of freedom, knots at quantiles)` : value;
}

const termsInWords = (terms: Term[]): string =>
  listed(
    terms.map(
      (term) => `${term.length > 1 ? 'the interaction of ' : ''}${term.map(variableInWords).join(' with ')}`,
    ),
    Infinity,
  );

function testSentences(
  { request, permutation, groupMeans, groupTest, landmarkTest }: Results,
  { by, terms, fittedTerms, byTerm }: FitResult,
) {
  const tested = permutation?.terms[byTerm].term;
  const pairs =
    groupMeans?.filter((category) => category.pairs.length > 1 && category.pairs[0].p !== undefined) ?? [];
  return [
    permutation &&
      (permutation.test === 'sign flips'
        ? `${terms.length > 1 ? 'Each term' : 'The effect'} was tested by flipping the signs of ${terms.length > 1 ? 'the other terms’ residuals' : 'the residuals from the mean'} for ${unitsOf(request)}, in ${counted(permutation.tried, 'replicate')}; the statistic was the squared effect over its sandwich estimate, so the test does not assume equal noise.`
        : `The trend was tested by refitting under ${formatInteger(permutation.tried)} ${permutation.test} of ${by}.`),
    permutation?.test === 'sign flips' &&
      tested !== undefined &&
      !fittedTerms.includes(tested) &&
      `For that test and the table of terms, the curve was replaced by ${termsInWords(parseFormula(tested))}, whose flexibility was fixed in advance.`,
    groupTest &&
      `The groups’ curves were compared by sign flips of all the terms that hold ${request.settings.groups}, and their velocities by those of its interaction with ${by}.`,
    pairs.length > 0 &&
      `The levels of ${listed(
        pairs.map(({ column }) => column),
        Infinity,
      )} were compared in pairs by the same test, with p adjusted for the number of pairs (Holm 1979).`,
    landmarkTest &&
      `Each aligned landmark’s displacement with ${by} was tested against the largest studentized statistic of any landmark in each of ${counted(landmarkTest.tried, 'sign flip')}, which controls the family-wise error.`,
  ];
}

function fitSentences(results: Results, fit: FitResult) {
  const { request, bootstrap, validation, groupTrends } = results;
  const { dataset, settings } = request;
  const { by, others, terms, fittedTerms, looseTolerance } = fit;
  const { alpha, sigma, margin } = settings;
  const units = unitsOf(request);
  const tabled = terms.flatMap(({ term }) => parseFormula(term));
  const fitsEveryTerm = fittedTerms.length === terms.length;
  // The spline model's own phrase describes its spline.
  const regressors = termsInWords(
    fittedTerms
      .flatMap(parseFormula)
      .map((term) =>
        term.map((variable) => (fit.df && variable.column === by ? { ...variable, df: 1 } : variable)),
      ),
  );
  const isCategory = levelsAlong(fit.curve) !== undefined;
  const overlaps = !dataset.clips?.windowed
    ? ''
    : settings.leak
      ? ', with held-out frames let into training'
      : ', with no held-out frame in any training window';
  return [
    `We regressed ${settings.to === undefined ? 'the subspaces' : 'their reconstructions'} on ${regressors} (Hong et al. 2014), fitting ${fit.phrase}${alpha > 0 ? `, with slope penalty α = ${alpha} and σ = ${sigma}` : ''}.`,
    'R² is one minus the summed squared geodesic distance to the fit over that to the Fréchet mean.',
    looseTolerance &&
      `The samples lie far apart, so the descent stopped once a step gained less than ${looseTolerance.toExponential()} of the energy.`,
    terms.length > 1 &&
      `${
        fitsEveryTerm ? 'A' : `The tests use a linear model of ${termsInWords(tabled)} (Kim et al. 2014). A`
      } term’s R² is its type II sum of squares, what it removes from the error given every term that does not contain it, over the total.`,
    others.length > 0 && `Figures${isCategory ? '' : ' and speeds'} are at ${heldPhrase(fit)}.`,
    speedVaries(fit.curve) &&
      `The speed changes along the curve, so we give its average: the curve’s length over the range of ${by}.`,
    ...testSentences(results, fit),
    bootstrap &&
      `Noise makes a fitted speed too high, so we corrected it. We simulated the error in the fitted velocity by ${formatInteger(bootstrap.resamples)} ${bootstrap.speedFrom}, and for each error solved for the speed that, with this error added, gives the fitted speed. The corrected speed is the median of these solutions, and the 95% interval runs from their 2.5th to their 97.5th percentile. The band comes from drawing ${units} with replacement ${counted(bootstrap.resamples, 'time')}.`,
    validation &&
      `Prediction error is the mean absolute error in ${by} of the curve’s nearest point${others.length > 0 ? ', at each specimen’s own other covariates' : ''}${margin > 0 ? ` (up to ${100 * margin}% of the range beyond the data)` : ''}, over ${validation.folds} folds of ${units}${overlaps}.`,
    groupTrends &&
      `${fitsEveryTerm ? 'The model was sliced at' : 'A curve was also fitted to'} each group of ${settings.groups}${(levelsAlong(fit.curve)?.length ?? 0) > 2 ? '' : ', and the angles between their velocities were measured after parallel transport'}.`,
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
