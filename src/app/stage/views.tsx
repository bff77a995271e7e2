import type { FunctionComponent } from 'react';
import { entryOf } from '../../document/document';
import { MOST_MARKS } from '../../figures/specs';
import { aboutStyle } from '../../figures/trend';
import { levelsAlong } from '../../regression/curves/curve';
import { formatInteger } from '../../support/words';
import { lazily } from '../controls/lazily';
import { hasWebGL } from '../scenes/Sphere';
import type { Analysis, FitAnalysis, ReduceAnalysis } from '../state/analysis';
import { useDrawing } from '../state/work';
import { useView } from '../view/view';
import { GalleryView, MOST_THUMBNAILS } from './GalleryView';
import { TrendView } from './TrendView';

const ClipsView = lazily(async () => (await import('./clipViews')).ClipsView);
const PredictionsView = lazily(async () => (await import('./clipViews')).PredictionsView);
const SystemView = lazily(async () => (await import('./clipViews')).SystemView);
const MeasuresView = lazily(async () => (await import('./MeasuresView')).MeasuresView);
const ModesView = lazily(async () => (await import('./ModesView')).ModesView);
const PosterView = lazily(async () => (await import('./PosterView')).PosterView);
const ScatterView = lazily(async () => (await import('./ScatterView')).ScatterView);
const TableView = lazily(async () => (await import('./TableView')).TableView);

const AngleView = lazily(async () => (await import('./subspaceViews')).AngleView);
const CircleView = lazily(async () => (await import('./subspaceViews')).CircleView);
const DiscView = lazily(async () => (await import('./subspaceViews')).DiscView);
const LinesView = lazily(async () => (await import('./subspaceViews')).LinesView);
const NestedDiscView = lazily(async () => (await import('./subspaceViews')).NestedDiscView);
const NestedSphereView = lazily(async () => (await import('./subspaceViews')).NestedSphereView);
const ReducedView = lazily(async () => (await import('./subspaceViews')).ReducedView);
const SphereView = lazily(async () => (await import('./subspaceViews')).SphereView);
const DirectionsView = lazily(async () => (await import('./DirectionsView')).DirectionsView);
const AnglesView = lazily(async () => (await import('./AnglesView')).AnglesView);

interface StageView<Shown> {
  /** Names it in the document. */
  id: string;
  label: string;
  applies: (analysis: Shown) => boolean;
  Draw: FunctionComponent<{ analysis: Shown }>;
  /** How to read it. */
  caption?: string;
  /** The most samples that it draws. */
  most?: number;
  /** Whether it moves with the play button, in Reduce. */
  plays?: boolean;
  /** Whether its colours are not the covariate's. */
  noLegend?: boolean;
  /** Whether it follows the drawing's exaggeration. */
  exaggerates?: boolean;
  /** Whether it shows data of its own, to which the badges do not apply. */
  otherData?: boolean;
}

const isShape = ({ result }: Analysis) => result.pose !== undefined;
const isSpace = (p: number, n: number) => (analysis: Analysis) =>
  !isShape(analysis) && analysis.result.p === p && analysis.result.n === n;
const in3D = (p: number) => (analysis: Analysis) => isSpace(p, 3)(analysis) && hasWebGL();
const isLarger = (analysis: Analysis) => isShape(analysis) || analysis.result.n > 3;
const most = MOST_MARKS;

const isClips = ({ request }: Analysis) => request.dataset.kind === 'clips';

const TABLE: StageView<Analysis> = {
  id: 'table',
  label: 'Table',
  applies: () => true,
  Draw: TableView,
  caption: 'Sort by any column. Untick a specimen to leave it out of every result.',
};

const FIT_VIEWS: StageView<FitAnalysis>[] = [
  {
    id: 'clips',
    label: 'Clips',
    applies: isClips,
    Draw: ClipsView,
    noLegend: true,
    caption: 'The fit sees only the numbers in each frame. Pick another clip on the timeline.',
  },
  {
    id: 'system',
    label: 'System',
    applies: isClips,
    Draw: SystemView,
    noLegend: true,
    caption:
      'Every frame is nearly a mix of these modes. An eigenvalue’s angle is how fast its part of the mix cycles.',
  },
  {
    id: 'predictions',
    label: 'Predictions',
    applies: isClips,
    Draw: PredictionsView,
    caption:
      'Each clip’s value as predicted by a fit that did not see it, as in the paper’s Figures 3 and 4.',
  },
  {
    id: 'lines',
    label: 'Lines',
    applies: isSpace(1, 2),
    Draw: LinesView,
    most,
    caption:
      'Each sample is a whole line. Later ones have their dots farther out, so a steady turn is a spiral; the arcs are the residuals.',
  },
  {
    id: 'circle',
    label: 'Circle',
    applies: isSpace(1, 2),
    Draw: CircleView,
    most,
    caption: 'Doubling the angle makes each line one point of a circle. That circle is G(1,2).',
  },
  {
    id: 'angle',
    label: 'Angle',
    applies: isSpace(1, 2),
    Draw: AngleView,
    most,
    caption: 'Here a geodesic is a straight line, which leaves at the top and comes back at the bottom.',
  },
  {
    id: 'sphere',
    label: 'Sphere',
    applies: in3D(1),
    Draw: SphereView,
    most,
    caption:
      'Each line meets the sphere twice. The fit sweeps out a fan, its velocity lies in the tangent plane, and the arcs are the residuals.',
  },
  {
    id: 'planes',
    label: 'Planes',
    applies: in3D(2),
    Draw: SphereView,
    most,
    caption:
      'Each plane is a disc, with its normal marked on the sphere. The fitted plane turns about the teal hinge.',
  },
  {
    id: 'flat-map',
    label: 'Flat map',
    applies: isSpace(1, 3),
    Draw: DiscView,
    most,
    caption:
      'Each line is one point of this disc. A path that leaves by the rim comes back on the opposite side.',
  },
  {
    id: 'flat-map',
    label: 'Flat map',
    applies: isSpace(2, 3),
    Draw: DiscView,
    most,
    caption:
      'Each plane is one point of this disc, placed by its normal. Opposite points of the rim are the same plane.',
  },
  {
    id: 'trend',
    label: 'Trend',
    applies: isShape,
    Draw: TrendView,
    exaggerates: true,
  },
  {
    id: 'specimens',
    label: 'Specimens',
    applies: isShape,
    Draw: GalleryView,
    most: MOST_THUMBNAILS,
    caption: 'Each specimen as the space sees it, over the fitted shape in grey.',
  },
  {
    id: 'measures',
    label: 'Measures',
    applies: isShape,
    Draw: MeasuresView,
    caption:
      'The fitted shape’s measure, among the specimens’. Click two landmarks to follow their distance.',
  },
  {
    id: 'directions',
    label: 'Directions',
    applies: isLarger,
    Draw: DirectionsView,
    most,
    caption: 'The samples and the fit, in radians along the two directions in which the samples vary most.',
  },
  {
    id: 'angles',
    label: 'Angles',
    applies: isLarger,
    Draw: AnglesView,
    noLegend: true,
    caption:
      'The principal angles by which the fitted subspace has turned. Along a geodesic each grows steadily, and past 90° folds back.',
  },
  TABLE,
];

const isSmallGrassmannian = (analysis: ReduceAnalysis) =>
  analysis.request.settings.method === 'nested' &&
  !analysis.result.complex &&
  analysis.result.m <= 3 &&
  analysis.result.n > 3;

const isPca = ({ request }: ReduceAnalysis) => request.settings.method === 'pca';

const REDUCE_VIEWS: StageView<ReduceAnalysis>[] = [
  {
    id: 'scatter',
    label: 'Scores',
    applies: (analysis) => isShape(analysis) && isPca(analysis),
    Draw: ScatterView,
    most,
    caption:
      'Each specimen’s scores, in radians. Drag the ring to see the shape at any point, over the mean in grey.',
  },
  {
    id: 'sphere',
    label: 'Sphere',
    applies: in3D(1),
    Draw: NestedSphereView,
    most,
    caption:
      'The teal surface holds the lines that the reduction keeps. Each arc leads from a sample to its projection.',
  },
  {
    id: 'flat-map',
    label: 'Flat map',
    applies: isSpace(1, 3),
    Draw: NestedDiscView,
    most,
    caption:
      'Each line is one point of the disc. The teal curve is the reduced space, and each stroke leads to a projection.',
  },
  {
    id: 'modes',
    label: 'Modes',
    applies: isShape,
    Draw: ModesView,
    plays: true,
    noLegend: true,
    caption:
      'The main ways in which the reduced shapes vary, from −2 standard deviations (grey) to +2 (teal).',
  },
  {
    id: 'reduced',
    label: 'Reduced',
    applies: isSmallGrassmannian,
    Draw: ReducedView,
    most,
    caption: 'Each sample after reduction, as the line or plane that it has become.',
  },
  {
    id: 'scatter',
    label: 'Scatter',
    applies: (analysis) => isShape(analysis) && !isPca(analysis),
    Draw: ScatterView,
    most,
    caption: 'Drag through the reduced samples to see the shape there, or pick one and slide the dimension.',
  },
  {
    id: 'scatter',
    label: 'Scatter',
    applies: (analysis) => !isShape(analysis) && isLarger(analysis),
    Draw: ScatterView,
    most,
    caption: 'The reduced samples, in two of the directions in which they vary most.',
  },
  TABLE,
  {
    id: 'poster',
    label: 'Poster',
    applies: () => true,
    Draw: PosterView,
    otherData: true,
    noLegend: true,
    caption: 'Yang and Vemuri’s studies, computed here. Their own figures are in brackets.',
  },
];

function viewsOf<Shown extends Analysis>(table: StageView<Shown>[], analysis: Shown, trendCaption = '') {
  const count = analysis.result.ids.length;
  return table
    .filter(({ applies }) => applies(analysis))
    .map(({ Draw, caption = trendCaption, ...view }) => ({
      ...view,
      caption:
        view.most && count > view.most
          ? `${caption} It shows ${formatInteger(view.most)} of the ${formatInteger(count)}.`
          : caption,
      element: <Draw key={entryOf(analysis.request.source)} analysis={analysis} />,
    }));
}

/** The views that suit an analysis, and the one on show. */
export function useCurrentView(analysis: Analysis | undefined) {
  const chosen = useView((view) => view.tab);
  const trendStyle = useDrawing((drawing) => drawing.trendStyle);
  const views = !analysis
    ? []
    : analysis.mode === 'fit'
      ? viewsOf(
          FIT_VIEWS,
          analysis,
          analysis.request.settings.groups
            ? 'Each group’s fitted shape. Lines are dashed beyond its own range.'
            : aboutStyle(trendStyle, levelsAlong(analysis.result.curve) !== undefined),
        )
      : viewsOf(REDUCE_VIEWS, analysis);
  return { views, current: views.find(({ id }) => id === chosen) ?? views.at(0) };
}
