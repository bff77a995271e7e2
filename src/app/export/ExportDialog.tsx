import { strToU8, zipSync } from 'fflate';
import { useState } from 'react';
import { trendFrames } from '../../export/figures';
import { filesOf, type ExportFile } from '../../export/files';
import { methodsOf } from '../../export/methods';
import { provenanceOf, type Outcome } from '../../export/outcome';
import { sentenceOf } from '../../export/summary';
import { sheetSvg } from '../../figures/sheet';
import { messageOf } from '../../support/errors';
import type { Answer } from '../../worker/latest';
import { Dialog } from '../controls/Dialog';
import { Working } from '../controls/Working';
import { RESAMPLES } from '../results/Evidence';
import { comparisonSettings } from '../results/Validation';
import { useSampleColouring } from '../stage/pictures';
import { correctedStyle } from '../stage/shapes';
import { useCurrentView } from '../stage/views';
import { studyResult, useStudy } from '../state/studies';
import { useInks } from '../state/theme';
import { PERMUTATIONS } from '../state/trendTest';
import { useView } from '../state/view';
import { pngOf, save } from './raster';
import { snapshotOf } from './snapshot';

/** The answer with the studies that hold for it, and the settings that would repeat them. */
function outcomeOf(answer: Answer): Outcome {
  const { request } = answer;
  const foldsOf = (count: number | undefined) =>
    count === undefined ? undefined : (request.settings.folds ?? count);
  if (answer.name === 'reduce') {
    const [classification, sequence] = [
      studyResult('classification', request),
      studyResult('sequence', request),
    ];
    return {
      request: { ...request, settings: { ...request.settings, folds: foldsOf(classification?.folds) } },
      reduce: answer.result,
      classification,
      sequence,
    };
  }
  const studies = {
    permutation: studyResult('permutation', request),
    bootstrap: studyResult('bootstrap', request),
    validation: studyResult('validation', request),
    // A comparison with settings of its own is not the one that the command would repeat.
    comparison:
      Object.keys(comparisonSettings(answer)).length > 0 ? undefined : studyResult('comparison', request),
    groupTrends: studyResult('groupTrends', request),
    groupTest: studyResult('groupTest', request),
    overview: studyResult('overview', request),
  };
  const { predicted } = useView.getState();
  const counts = {
    permutations: (studies.permutation ?? studies.groupTest) ? PERMUTATIONS : 0,
    bootstrap: studies.bootstrap ? RESAMPLES : 0,
    folds: foldsOf(studies.validation?.folds),
  };
  return {
    request: { ...request, settings: { ...request.settings, ...counts } },
    fit: answer.result,
    prediction: predicted?.request === request ? predicted.result : undefined,
    ...studies,
  };
}

const HEADINGS = { document: 'Documents', figure: 'Figures', table: 'Tables' };

export default function ExportDialog({ answer, onClose }: { answer: Answer; onClose: () => void }) {
  const { request } = answer;
  useStudy('overview', request, answer.name === 'fit');
  const { outline, flipped, exaggeration, trendStyle } = useView.getState();
  const look = { shape: correctedStyle(request.dataset, outline, flipped), exaggeration };
  const outcome = outcomeOf(answer);
  const files = filesOf(outcome, document, look);
  const inks = useInks();
  const colouring = useSampleColouring(answer);
  const view = useCurrentView(answer).current;
  const [work, setWork] = useState<{ share: number; control: AbortController }>();
  const [problem, setProblem] = useState<string>();

  const button = (label: string, title: string, act: () => unknown) => (
    <button
      key={label}
      type="button"
      className="button"
      aria-label={`${title} as ${label}`}
      onClick={() =>
        void Promise.resolve()
          .then(act)
          .then(
            () => setProblem(undefined),
            (error: unknown) => setProblem(messageOf(error)),
          )
      }
    >
      {label}
    </button>
  );
  const row = ({ name, title, kind }: Omit<ExportFile, 'content'>, content: ExportFile['content']) => (
    <li key={name}>
      <span>{title}</span>
      {button(name.replace(/^.*\./, '').replace('grassmann', 'file').toUpperCase(), title, () =>
        save(name, content()),
      )}
      {kind === 'figure' &&
        button('PNG', title, async () => save(name.replace(/svg$/, 'png'), await pngOf(String(content()))))}
    </li>
  );

  function stageSvg(): string {
    const snapshot = snapshotOf(document.querySelector('.canvas') as Element);
    if (!snapshot) throw new Error('This view has no picture. Its numbers are among the tables.');
    return sheetSvg({
      ...snapshot,
      title: sentenceOf(outcome),
      note: provenanceOf(request.dataset),
      key: view?.noLegend ? undefined : colouring,
      inks,
    });
  }

  async function film(frameAt: (time: number) => string) {
    const control = new AbortController();
    setWork({ share: 0, control });
    try {
      const { name, bytes } = await (
        await import('./movie')
      ).movieOf(frameAt, (share) => setWork({ share, control }), control.signal);
      save(name, bytes);
    } catch (error) {
      if (!control.signal.aborted) throw error;
    } finally {
      setWork(undefined);
    }
  }

  const everything = () =>
    save(
      'grassmann-lab.zip',
      zipSync(
        Object.fromEntries(
          filesOf(outcomeOf(answer), document, look).map(({ name, content }) => {
            const own = content();
            return [name, typeof own === 'string' ? strToU8(own) : own];
          }),
        ),
      ),
    );

  // Studies may finish while the dialog is open, so each file is made from what there is when it is asked for.
  const latest = (file: ExportFile) => () =>
    (filesOf(outcomeOf(answer), document, look).find(({ name }) => name === file.name) ?? file).content();
  const section = (kind: ExportFile['kind']) =>
    files.filter((file) => file.kind === kind).map((file) => row(file, latest(file)));
  const { fit } = outcome;
  return (
    <Dialog title="Export" onClose={onClose}>
      <div className="body two even">
        <div className="stack">
          {(['document', 'table'] as const).map((kind) => (
            <div key={kind}>
              <h3>{HEADINGS[kind]}</h3>
              <ul className="exports">{section(kind)}</ul>
            </div>
          ))}
          <div className="field">
            <h3>Methods</h3>
            <p className="hint methods">{methodsOf(outcome)}</p>
          </div>
        </div>
        <div>
          <h3>{HEADINGS.figure}</h3>
          <ul className="exports">
            {row({ name: 'view.svg', title: 'The view on the stage', kind: 'figure' }, stageSvg)}
            {section('figure')}
            {fit?.pose && (
              <li>
                <span>The morph</span>
                {button(
                  'Video',
                  'The morph',
                  () => work ?? film(trendFrames(request, fit, trendStyle, look)),
                )}
              </li>
            )}
          </ul>
        </div>
      </div>
      <footer>
        {problem !== undefined && (
          <p className="warning" role="alert">
            {problem}
          </p>
        )}
        {work && <Working label="Encoding" share={work.share} onCancel={() => work.control.abort()} />}
        <button type="button" className="button primary" onClick={everything}>
          Everything, as a zip
        </button>
      </footer>
    </Dialog>
  );
}
