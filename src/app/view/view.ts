import { create } from 'zustand';
import { DEFAULT_VIEW, type View } from '../../document/document';

/** The document's view, and the sample under the pointer. It has a store of its own because it changes every frame. */
export const useView = create<View & { hovered?: string | undefined }>(() => DEFAULT_VIEW);

export const changeView = (change: Partial<View>): void => useView.setState(change);

export const replaceView = (view: View): void => useView.setState(view, true);

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

export const isPlaying = ({ playing }: View): boolean => playing ?? !reducedMotion.matches;

/** The view as a document holds it. */
export const savedView = ({ hovered: _hovered, ...view } = useView.getState()): View => view;

export const hover = (id: string | undefined): void => useView.setState({ hovered: id });
export const select = (id: string | undefined): void => changeView({ selected: id });

/** The sample that is highlighted everywhere. */
export const useFocus = (): string | undefined => useView(({ hovered, selected }) => hovered ?? selected);
