import { useMemo, useRef } from 'react';
import { grassmannian, targetPhrase } from '../../analysis/describe/sentences';
import { runningValues } from '../../analysis/fitting/regression';
import { grassmannianOf } from '../../analysis/samples/embedding';
import { targetRange } from '../../reduction/methods';
import { bounds, clamp } from '../../support/numbers';
import { Slider } from '../controls/fields';
import { useFrames } from '../controls/hooks';
import { IconButton } from '../controls/Icon';
import { useCurrentView } from '../stage/views';
import { useAnalysis } from '../state/analysis';
import { changeSettings, useRequest, useWork } from '../state/work';
import { changeView, isPlaying, useView } from '../view/view';
import { Timeline } from './Timeline';

const SECONDS_ACROSS = 5;

/** Plays from end to end and back, slowing into each turn. */
function PlayButton() {
  const playing = useView(isPlaying);
  const forwards = useRef(true);
  // With clips it is they that play, and the timeline only picks one.
  const sweeps = useWork(({ dataset }) => !dataset.clips);
  useFrames(playing && sweeps, (seconds) => {
    const phase = Math.acos(1 - 2 * clamp(useView.getState().time, 0, 1));
    const next = phase + ((forwards.current ? 1 : -1) * Math.PI * seconds) / SECONDS_ACROSS;
    if (next > Math.PI || next < 0) forwards.current = !forwards.current;
    changeView({ time: (1 - Math.cos(next)) / 2 });
  });
  return (
    <IconButton
      className="play"
      icon={playing ? 'pause' : 'play'}
      label={playing ? 'Pause' : 'Play'}
      onClick={() => changeView({ playing: !playing })}
    />
  );
}

function DimensionSlider() {
  const request = useRequest();
  const { method, to } = request.settings;
  const { p, n, complex } = grassmannianOf(request);
  const [least, greatest] = targetRange(method, { p, n, complex });
  const m = to ?? least;
  const spanned = method === 'pca' ? request.dataset.count - 1 : request.dataset.count * p - 1;
  const most = Math.min(greatest, Math.max(m, Math.min(spanned, least + 39)));
  const size = targetPhrase(method, { p, complex }, m);
  const text = method === 'nested' ? `${size}, ${targetPhrase('pga', { p, complex }, m)}` : size;
  if (greatest < least) return null;
  if (most <= least)
    return (
      <p className="hint">
        Reduced to {text}: the only size between a point and {grassmannian(p, n, complex)}.
      </p>
    );
  return (
    <Slider
      label="Reduce to"
      min={least}
      max={most}
      step={1}
      value={m}
      text={text}
      onChange={(to) => changeSettings({ to })}
    />
  );
}

export function Footer() {
  const request = useRequest();
  const { mode } = request;
  const analysis = useAnalysis((state) => state.analysis);
  const view = useCurrentView(analysis).current;
  const values = useMemo(() => (mode === 'fit' ? runningValues(request) : undefined), [mode, request]);
  const [low, high] = bounds(values?.r ?? []);
  const fitted = values !== undefined && low < high;
  return (
    <section className="footer" aria-label={mode === 'fit' ? 'Timeline' : 'Dimension'}>
      {(fitted || (mode === 'reduce' && view?.plays)) && <PlayButton />}
      {mode === 'reduce' ? <DimensionSlider /> : fitted && <Timeline request={request} values={values} />}
    </section>
  );
}
