import { useState } from 'react';
import { STUDIES } from '../../analysis/settings/jobs';
import { DEFAULT_SETTINGS, type Settings } from '../../analysis/settings/settings';
import { asDrawn } from '../../document/document';
import { projectBytes } from '../../document/project';
import { trendFrames } from '../../export/figures';
import { filesOf, PROJECT_TITLE, type ExportFile } from '../../export/files';
import { methodsOf } from '../../export/methods';
import { provenanceOf, type Results } from '../../export/results';
import { sentenceOf } from '../../export/summary';
import { sheetSvg } from '../../figures/sheet';
import { PROJECT_FILE } from '../../formats/names';
import { messageOf } from '../../support/errors';
import { keysOf } from '../../support/tables';
import { Dialog } from '../controls/Dialog';
import { Working } from '../controls/Working';
import { useSampleColouring } from '../stage/pictures';
import { useCurrentView } from '../stage/views';
import type { Analysis } from '../state/analysis';
import { useAskedStudies, useStudy, type JobName, type StudyState } from '../state/studies';
import { currentWork } from '../state/work';
import { useInks } from '../view/theme';
import { archiveOf, type Morph } from './archive';
import { pngOf, save } from './raster';
import { snapshotOf } from './snapshot';

/** The analysis with its studies. One that failed or was cancelled is no longer asked for. */
function resultsOf({ mode, request, result }: Analysis, studies: [JobName, StudyState<unknown>][]): Results {
  const settings = { ...request.settings };
  for (const [name, study] of studies) {
    if (name !== 'prediction' && study.problem !== undefined)
      for (const key of keysOf(STUDIES[name].askWith ?? {}) as (keyof Settings)[])
        Object.assign(settings, { [key]: DEFAULT_SETTINGS[key] });
  }
  const computed = Object.fromEntries(studies.map(([name, study]) => [name, study.result]));
  return { request: { ...request, settings }, [mode]: result, ...computed };
}

const HEADINGS = { document: 'Documents', figure: 'Figures', table: 'Tables' };

const STAGE = { name: 'view.svg', title: 'The view on the stage', kind: 'figure' } as const;

function AllExports({ analysis }: { analysis: Analysis }) {
  const { request } = analysis;
  const overview = useStudy('overview', request, { needed: analysis.mode === 'fit' });
  const studies: [JobName, StudyState<unknown>][] = [...useAskedStudies(request), ['overview', overview]];
  const pending = studies.find(([, study]) => study.running)?.[1];
  const results = resultsOf(analysis, studies);
  const open = currentWork();
  const { drawing } = open.document;
  const files = filesOf(results, open, document);
  const inks = useInks();
  const colouring = useSampleColouring(analysis);
  const view = useCurrentView(analysis).current;
  const [encoding, setEncoding] = useState<{ share: number; control: AbortController }>();
  const [problem, setProblem] = useState<string>();

  const run = (act: () => unknown) =>
    void Promise.resolve()
      .then(act)
      .then(
        () => setProblem(undefined),
        (error: unknown) => setProblem(messageOf(error)),
      );
  const button = (label: string, title: string, act: () => unknown, waits = pending !== undefined) => (
    <button
      key={label}
      type="button"
      className="button"
      aria-label={`${title} as ${label}`}
      aria-disabled={waits}
      onClick={() => waits || run(act)}
    >
      {label}
    </button>
  );
  const row = ({ name, title, kind }: Omit<ExportFile, 'content'>, content: ExportFile['content']) => (
    <li key={name}>
      <span>{title}</span>
      {button(
        name.replace(/^.*\./, '').replace('grassmann', 'file').toUpperCase(),
        title,
        () => save(name, content()),
        pending !== undefined && name !== PROJECT_FILE,
      )}
      {kind === 'figure' &&
        button('PNG', title, async () => save(name.replace(/svg$/, 'png'), await pngOf(String(content()))))}
    </li>
  );

  function stageSvg(): string | undefined {
    const snapshot = snapshotOf(document.querySelector('.canvas') as Element);
    return (
      snapshot &&
      sheetSvg({
        ...snapshot,
        title: sentenceOf(results),
        note: provenanceOf(request.dataset),
        key: view?.noLegend ? undefined : colouring,
        inks,
      })
    );
  }

  function stageFigure(): string {
    const svg = stageSvg();
    if (!svg) throw new Error('This view has no picture. Its numbers are among the tables.');
    return svg;
  }

  /** Runs one long job at a time, with its progress and a way to cancel it. */
  async function withProgress(job: (onShare: (share: number) => void, signal: AbortSignal) => Promise<void>) {
    if (encoding) return;
    const control = new AbortController();
    setEncoding({ share: 0, control });
    try {
      await job((share) => setEncoding({ share, control }), control.signal);
    } catch (error) {
      if (!control.signal.aborted) throw error;
    } finally {
      setEncoding(undefined);
    }
  }

  const { fit } = results;
  const morph: Morph | undefined =
    fit?.pose &&
    (async (onShare, signal) =>
      (await import('./movie')).movieOf(
        trendFrames({ ...request, dataset: asDrawn(request.dataset, drawing) }, fit, drawing),
        onShare,
        signal,
      ));

  const film = (make: Morph) =>
    withProgress(async (onShare, signal) => {
      const { name, bytes } = await make(onShare, signal);
      save(name, bytes);
    });

  const everything = () =>
    withProgress(async (onShare, signal) => {
      const svg = stageSvg();
      const onStage: ExportFile[] = svg ? [{ ...STAGE, content: () => svg }] : [];
      const { bytes, lacking } = await archiveOf([...files, ...onStage], morph, onShare, signal);
      save('grassmann-lab.zip', bytes);
      if (lacking) throw new Error(`The zip has no video. ${lacking}`);
    });

  const section = (kind: ExportFile['kind']) =>
    files.filter((file) => file.kind === kind).map((file) => row(file, file.content));
  return (
    <>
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
            <p className="hint methods">{methodsOf(results)}</p>
          </div>
        </div>
        <div>
          <h3>{HEADINGS.figure}</h3>
          <ul className="exports">
            {row(STAGE, stageFigure)}
            {section('figure')}
            {morph && (
              <li>
                <span>The morph</span>
                {button('Video', 'The morph', () => film(morph))}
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
        {pending && (
          <Working
            label={`${pending.activity}, before exporting`}
            share={pending.share}
            onCancel={pending.cancel}
          />
        )}
        {encoding && (
          <Working label="Encoding" share={encoding.share} onCancel={() => encoding.control.abort()} />
        )}
        <button
          type="button"
          className="button primary"
          disabled={pending !== undefined}
          onClick={() => run(everything)}
        >
          Everything, as a zip
        </button>
      </footer>
    </>
  );
}

/** With no result there is still the work itself to save. */
const ProjectAlone = () => (
  <div className="body stack">
    <p>There is no result to export, but the data and the settings can be saved.</p>
    <ul className="exports">
      <li>
        <span>{PROJECT_TITLE}</span>
        <button
          type="button"
          className="button"
          aria-label={`${PROJECT_TITLE} as FILE`}
          onClick={() => save(PROJECT_FILE, projectBytes(currentWork()))}
        >
          FILE
        </button>
      </li>
    </ul>
  </div>
);

export default function ExportDialog({
  analysis,
  onClose,
}: {
  analysis: Analysis | undefined;
  onClose: () => void;
}) {
  return (
    <Dialog title="Export" onClose={onClose}>
      {analysis ? <AllExports analysis={analysis} /> : <ProjectAlone />}
    </Dialog>
  );
}
