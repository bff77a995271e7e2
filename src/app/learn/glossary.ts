interface Entry {
  /** In TeX. */
  symbol?: string;
  meaning: string;
  /** The lesson that explains it. */
  lesson?: string;
}

const table = {
  Grassmannian: {
    symbol: 'G(p,n)',
    meaning:
      'The set of all p-dimensional subspaces of n-dimensional space. Each subspace is one point of it.',
    lesson: 'a-line-is-a-point',
  },
  basis: {
    symbol: 'X, Y',
    meaning:
      'An n×p matrix of perpendicular unit columns that span a subspace. Many bases name the same point.',
    lesson: 'lines-and-planes',
  },
  normal: { meaning: 'The line at right angles to a plane in space.', lesson: 'lines-and-planes' },
  'principal angles': {
    symbol: '\\theta',
    meaning: 'The p angles that say how two subspaces differ, from the least to the greatest.',
    lesson: 'how-far-apart',
  },
  'geodesic distance': {
    symbol: 'd = \\lVert\\theta\\rVert',
    meaning:
      'The least turning that takes one subspace to another: the root of the summed squared principal angles.',
    lesson: 'how-far-apart',
  },
  'projection distance': {
    symbol: '\\lVert\\sin\\theta\\rVert',
    meaning: 'How far one subspace’s basis sticks out of another subspace.',
    lesson: 'how-far-apart',
  },
  geodesic: {
    meaning:
      'A path along which a subspace turns at a steady rate, without steering: a Grassmannian’s straight line.',
    lesson: 'straight-paths',
  },
  'tangent vector': {
    symbol: 'V',
    meaning: 'A velocity of a subspace: which way each basis vector is leaving it, and how fast.',
    lesson: 'straight-paths',
  },
  exp: {
    symbol: '\\exp_X V',
    meaning: 'Where the geodesic from X with velocity V is after one unit of time.',
    lesson: 'straight-paths',
  },
  log: {
    symbol: '\\log_X Y',
    meaning: 'The velocity at X that reaches Y in one unit of time, by the shortest way.',
    lesson: 'straight-paths',
  },
  'parallel transport': {
    meaning: 'Carrying a tangent vector along a path without turning it.',
    lesson: 'curvature',
  },
  'Fréchet mean': {
    meaning: 'The subspace with the least summed squared distance to the samples.',
    lesson: 'curvature',
  },
  covariate: {
    symbol: 'r, t',
    meaning: 'The number that a trend runs along, such as age. Scaled to run from 0 to 1, it is called t.',
    lesson: 'regression',
  },
  residual: {
    meaning: 'The shortest path from the curve’s point for a sample to that sample, or its length.',
    lesson: 'regression',
  },
  SSE: {
    symbol: '\\mathrm{SSE}',
    meaning: 'The sum of the squared residuals, in radians².',
    lesson: 'regression',
  },
  'R²': {
    symbol: 'R^2',
    meaning:
      'The share of the squared distance from the mean that a model removes: 1 is all, 0 is none, and below 0 is worse than the mean.',
    lesson: 'regression',
  },
  speed: {
    meaning: 'The angle that the fitted subspace turns through for each unit of the covariate.',
    lesson: 'regression',
  },
  RANSAC: {
    meaning:
      'Random sample consensus: try geodesics through pairs of samples, and keep the one that most samples agree with.',
    lesson: 'regression',
  },
  energy: {
    symbol: 'E',
    meaning: 'What a fit minimizes: α‖V‖² + SSE/σ². By default it is the SSE.',
    lesson: 'shooting',
  },
  'slope penalty': {
    symbol: '\\alpha',
    meaning: 'How much the energy charges for speed. Larger values pull the curve towards standing still.',
  },
  'residual scale': {
    symbol: '\\sigma',
    meaning: 'The size of residual that the energy counts as 1. It matters only beside α.',
  },
  adjoint: {
    symbol: '\\lambda_1, \\lambda_2',
    meaning:
      'Running totals of the samples’ pull on the geodesic’s position and on its velocity, carried backward in time.',
    lesson: 'shooting',
  },
  'Gauss–Newton': {
    meaning: 'A solver that steps straight to the least squares of a linearized problem, and repeats.',
    lesson: 'shooting',
  },
  break: { meaning: 'A value of the covariate at which a piecewise curve starts a new geodesic.' },
  'time warp': {
    meaning: 'An S-shaped clock, by which one geodesic is travelled slowly, then quickly, then slowly.',
  },
  'p value': {
    symbol: 'p',
    meaning:
      'In a test, how often chance alone gives an effect at least as strong as the real one. Small means unlikely to be chance.',
  },
  'bootstrap band': {
    meaning: 'The region that 95% of fits pass through when the subjects are drawn again, with replacement.',
  },
  'cross-validation': {
    meaning: 'Fitting without some samples, called a fold, and measuring the error on those.',
  },
  landmark: { meaning: 'A point that marks the same place on every specimen.', lesson: 'shapes' },
  'affine shape': {
    meaning:
      'What is left of a figure once position, size, rotation, stretch, shear and mirroring are ignored.',
    lesson: 'shapes',
  },
  'Kendall shape': {
    symbol: 'G(1,\\mathbb{C}^k)',
    meaning: 'What is left of a flat figure once position, size and rotation are ignored: a complex line.',
    lesson: 'shapes',
  },
  'centroid size': {
    meaning: 'The root of the summed squared distances of a specimen’s landmarks from their centre.',
  },
  state: {
    symbol: 'x_k',
    meaning: 'The few numbers that say how much of each appearance mode a frame has.',
    lesson: 'videos',
  },
  'appearance modes': {
    symbol: 'C',
    meaning: 'The few images of which every frame of a clip is nearly a mix.',
    lesson: 'videos',
  },
  'observability matrix': {
    symbol: 'O',
    meaning: 'C, CA, CA²… stacked. Its columns span every short film that a system can play.',
    lesson: 'videos',
  },
  'nested Grassmannian': {
    symbol: 'G(p,m)',
    meaning:
      'A smaller Grassmannian inside a larger: the subspaces that lie within one m-dimensional space, spanned by A.',
    lesson: 'nesting',
  },
  offset: {
    symbol: 'B',
    meaning: 'A shift that bends a nested Grassmannian: a cone of lines in place of a plane of them.',
    lesson: 'nesting',
  },
  loss: {
    meaning: 'The mean squared distance between the samples and their reconstructions.',
    lesson: 'nesting',
  },
  'variance ratio': {
    meaning: 'The spread of the reduced samples over that of the originals. It can exceed 1.',
    lesson: 'nesting',
  },
  PGA: {
    meaning: 'Principal geodesic analysis: principal components of the logs at the Fréchet mean.',
    lesson: 'nesting',
  },
  PNSS: {
    meaning: 'Principal nested shape spaces: a sequence of ever smaller spheres fitted to Kendall shapes.',
  },
} satisfies Record<string, Entry>;

export type Term = keyof typeof table;
export const GLOSSARY: Record<Term, Entry> = table;
