import type { ReactNode } from 'react';
import { MOST_MARKS } from '../../figures/specs';
import { TREND_STYLES } from '../../figures/trend';
import { whole } from '../../support/words';
import type { Answer } from '../../worker/latest';
import { hasWebGL } from '../scenes/Sphere';
import type { FitAnswer, ReduceAnswer } from '../state/analysis';
import { useView } from '../state/view';
import { AnglesView } from './AnglesView';
import { ClipsView, PredictionsView, SystemView } from './clipViews';
import { DirectionsView } from './DirectionsView';
import { GalleryView, MOST_THUMBNAILS } from './GalleryView';
import { MeasuresView } from './MeasuresView';
import { ModesView } from './ModesView';
import { PosterView } from './PosterView';
import { ScatterView } from './ScatterView';
import {
  AngleView,
  CircleView,
  DiscView,
  LinesView,
  NestedDiscView,
  NestedSphereView,
  ReducedView,
  SphereView,
} from './subspaceViews';
import { TableView } from './TableView';
import { TrendView } from './TrendView';

interface View<Own> {
  label: string;
  applies: (answer: Own) => boolean;
  Draw: (props: { answer: Own }) => ReactNode;
  /** How to read it. */
  caption?: string;
  /** The most samples that it draws. */
  most?: number;
  /** Whether it moves with the play button, in Reduce. */
  plays?: boolean;
  /** Whether its colours are not the covariate's. */
  noLegend?: boolean;
}

const isShape = ({ result }: Answer) => result.pose !== undefined;
const isSpace = (p: number, n: number) => (answer: Answer) =>
  !isShape(answer) && answer.result.p === p && answer.result.n === n;
const in3D = (p: number) => (answer: Answer) => isSpace(p, 3)(answer) && hasWebGL();
const isLarger = (answer: Answer) => isShape(answer) || answer.result.n > 3;
const most = MOST_MARKS;

const isClips = ({ request }: Answer) => request.dataset.kind === 'clips';

const TABLE: View<Answer> = {
  label: 'Table',
  applies: () => true,
  Draw: TableView,
  caption: 'Sort by any column. Untick a specimen to leave it out of every result.',
};

const FIT_VIEWS: View<FitAnswer>[] = [
  {
    label: 'Clips',
    applies: isClips,
    Draw: ClipsView,
    noLegend: true,
    caption: 'The fit sees only the numbers in each frame. Pick another clip on the timeline.',
  },
  {
    label: 'System',
    applies: isClips,
    Draw: SystemView,
    noLegend: true,
    caption:
      'Every frame is nearly a mix of these modes. An eigenvalue’s angle is how fast its part of the mix cycles.',
  },
  {
    label: 'Predictions',
    applies: isClips,
    Draw: PredictionsView,
    caption:
      'Each clip’s value as predicted by a fit that did not see it, as in the paper’s Figures 3 and 4.',
  },
  {
    label: 'Lines',
    applies: isSpace(1, 2),
    Draw: LinesView,
    most,
    caption:
      'Each sample is a whole line. Later ones have their dots farther out, so a steady turn is a spiral; the arcs are the residuals.',
  },
  {
    label: 'Circle',
    applies: isSpace(1, 2),
    Draw: CircleView,
    most,
    caption: 'Doubling the angle makes each line one point of a circle. That circle is G(1,2).',
  },
  {
    label: 'Angle',
    applies: isSpace(1, 2),
    Draw: AngleView,
    most,
    caption: 'Here a geodesic is a straight line, which leaves at the top and comes back at the bottom.',
  },
  {
    label: 'Sphere',
    applies: in3D(1),
    Draw: SphereView,
    most,
    caption:
      'Each line meets the sphere twice. The fit sweeps out a fan, its velocity lies in the tangent plane, and the arcs are the residuals.',
  },
  {
    label: 'Planes',
    applies: in3D(2),
    Draw: SphereView,
    most,
    caption:
      'Each plane is a disc, with its normal marked on the sphere. The fitted plane turns about the teal hinge.',
  },
  {
    label: 'Flat map',
    applies: isSpace(1, 3),
    Draw: DiscView,
    most,
    caption:
      'Each line is one point of this disc. A path that leaves by the rim comes back on the opposite side.',
  },
  {
    label: 'Flat map',
    applies: isSpace(2, 3),
    Draw: DiscView,
    most,
    caption:
      'Each plane is one point of this disc, placed by its normal. Opposite points of the rim are the same plane.',
  },
  {
    label: 'Trend',
    applies: isShape,
    Draw: TrendView,
  },
  {
    label: 'Specimens',
    applies: isShape,
    Draw: GalleryView,
    most: MOST_THUMBNAILS,
    caption: 'Each specimen as the space sees it, over the fitted shape in grey.',
  },
  {
    label: 'Measures',
    applies: isShape,
    Draw: MeasuresView,
    caption: 'Measured on shapes brought to a common size. Click two landmarks to follow their distance.',
  },
  {
    label: 'Directions',
    applies: isLarger,
    Draw: DirectionsView,
    most,
    caption: 'The samples and the fit, in radians along the two directions in which the samples vary most.',
  },
  {
    label: 'Angles',
    applies: isLarger,
    Draw: AnglesView,
    noLegend: true,
    caption:
      'The principal angles by which the fitted subspace has turned. Along a geodesic each grows steadily, and past 90° folds back.',
  },
  TABLE,
];

const isSmallGrassmannian = (answer: ReduceAnswer) =>
  answer.request.settings.method === 'nested' &&
  !answer.result.complex &&
  answer.result.m <= 3 &&
  answer.result.n > 3;

const REDUCE_VIEWS: View<ReduceAnswer>[] = [
  {
    label: 'Sphere',
    applies: in3D(1),
    Draw: NestedSphereView,
    most,
    caption:
      'The teal surface holds the lines that the reduction keeps. Each arc leads from a sample to its projection.',
  },
  {
    label: 'Flat map',
    applies: isSpace(1, 3),
    Draw: NestedDiscView,
    most,
    caption:
      'Each line is one point of the disc. The teal curve is the reduced space, and each stroke leads to a projection.',
  },
  {
    label: 'Modes',
    applies: isShape,
    Draw: ModesView,
    plays: true,
    noLegend: true,
    caption:
      'The main ways in which the reduced shapes vary, from −2 standard deviations (grey) to +2 (teal).',
  },
  {
    label: 'Reduced',
    applies: isSmallGrassmannian,
    Draw: ReducedView,
    most,
    caption: 'Each sample after reduction, as the line or plane that it has become.',
  },
  {
    label: 'Scatter',
    applies: isShape,
    Draw: ScatterView,
    most,
    caption: 'Drag through the reduced samples to see the shape there, or pick one and slide the dimension.',
  },
  {
    label: 'Scatter',
    applies: (answer) => !isShape(answer) && isLarger(answer),
    Draw: ScatterView,
    most,
    caption: 'The reduced samples, in the two directions in which they vary most.',
  },
  TABLE,
  {
    label: 'Poster',
    applies: () => true,
    Draw: PosterView,
    noLegend: true,
    caption: 'Yang and Vemuri’s studies, computed here. Their own figures are in brackets.',
  },
];

function viewsOf<Own extends Answer>(table: View<Own>[], answer: Own, trendCaption = '') {
  const count = answer.result.ids.length;
  return table
    .filter(({ applies }) => applies(answer))
    .map(({ Draw, caption = trendCaption, ...view }) => ({
      ...view,
      caption:
        view.most && count > view.most
          ? `${caption} It shows ${whole(view.most)} of the ${whole(count)}.`
          : caption,
      element: <Draw key={answer.request.dataset.name} answer={answer} />,
    }));
}

/** The views that suit an answer, and the one on show. */
export function useCurrentView(answer: Answer | undefined) {
  const chosen = useView((view) => view.view);
  const { about } = TREND_STYLES[useView((view) => view.trendStyle)];
  const views = !answer
    ? []
    : answer.name === 'fit'
      ? viewsOf(
          FIT_VIEWS,
          answer,
          answer.request.settings.groups
            ? 'Each group’s fitted shape. Lines are dashed beyond its own range.'
            : about,
        )
      : viewsOf(REDUCE_VIEWS, answer);
  return { views, current: views.find(({ label }) => label === chosen) ?? views.at(0) };
}
