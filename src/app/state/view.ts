import { create } from 'zustand';
import type { PredictionResult } from '../../analysis/prediction';
import type { Request } from '../../analysis/request';
import type { TrendStyle } from '../../figures/trend';
import type { SolverName } from '../../regression/models';
import { clamp } from '../../support/numbers';
import { useScene } from './scene';

/** How the result is being looked at. Nothing here changes a result. */
interface ViewState {
  /** The timeline's place: 0 and 1 are the ends of the data, and beyond them is extrapolation. */
  time: number;
  playing: boolean;
  hovered?: string | undefined;
  selected?: string | undefined;
  /** The stage's view, if the user chose one. */
  view?: string | undefined;
  showTruth: boolean;
  showBands: boolean;
  /** In Reduce, the covariate that colours the samples. */
  colourBy?: string | undefined;
  /** The user's corrections of how shapes are drawn. */
  outline?: boolean | undefined;
  flipped: boolean;
  trendStyle: TrendStyle;
  exaggeration: number;
  /** A solver's iterate to show in place of the fit; the step is fractional between two. */
  replay?: { solver: SolverName; step: number } | undefined;
  /** New samples, placed on the curve that was fitted for `request`. */
  predicted?: { request: Request; result: PredictionResult } | undefined;
}

const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

export const useView = create<ViewState>(() => ({
  time: 0,
  playing: !prefersStillness(),
  showTruth: false,
  showBands: false,
  flipped: false,
  trendStyle: 'fan',
  exaggeration: 1,
}));

export type SharedView = Pick<
  ViewState,
  | 'view'
  | 'time'
  | 'playing'
  | 'selected'
  | 'showTruth'
  | 'showBands'
  | 'colourBy'
  | 'trendStyle'
  | 'exaggeration'
>;

/** The part that a link carries. A playing scene plays for whoever opens it, unless they prefer stillness. */
export function sharedView(state = useView.getState()): Partial<SharedView> {
  const { view, time, playing, selected, showTruth, showBands, colourBy, trendStyle, exaggeration } = state;
  return {
    view,
    selected,
    showTruth,
    showBands,
    colourBy,
    trendStyle,
    exaggeration,
    ...(!playing && { playing, time }),
  };
}

export const hover = (id: string | undefined): void => useView.setState({ hovered: id });
export const select = (id: string | undefined): void => useView.setState({ selected: id });
export const scrubTo = (time: number): void =>
  useView.setState(
    useScene.getState().dataset.clips ? { time, selected: undefined } : { time, playing: false },
  );

/** The sample that is highlighted everywhere. */
export const useFocus = (): string | undefined => useView(({ hovered, selected }) => hovered ?? selected);

useScene.subscribe((scene, before) => {
  if (scene.dataset.name === before.dataset.name) return;
  const cleared = {
    hovered: undefined,
    selected: undefined,
    view: undefined,
    colourBy: undefined,
    outline: undefined,
  };
  useView.setState({
    ...cleared,
    replay: undefined,
    flipped: false,
    exaggeration: 1,
    time: clamp(useView.getState().time, 0, 1),
  });
});
