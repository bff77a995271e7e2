import { useState } from 'react';
import { possibleSpaces, trendColumns, withChanges } from '../../analysis/opening';
import type { Request } from '../../analysis/request';
import { describe } from '../../analysis/sentences';
import type { Settings } from '../../analysis/settings';
import type { Column } from '../../datasets/dataset';
import { SIZE_COLUMNS } from '../../datasets/sizes';
import { isDecodedVideo } from '../../formats/names';
import type { ImportOptions } from '../../formats/read';
import { SPACES } from '../../spaces/spaces';
import { bounds } from '../../support/numbers';
import { counted, listed, plain } from '../../support/words';
import { Dialog } from '../controls/Dialog';
import { NumberField, optionsOf, Segmented, Select, Toggle } from '../controls/fields';
import { FileButton } from '../controls/FileButton';
import { Working } from '../controls/Working';
import { Warnings } from '../results/parts';
import { ClipPlayer } from '../scenes/ClipPlayer';
import { useNotices } from '../state/notices';
import { columnOptions, levelsOf, possibleSubjects } from '../workspace/columns';
import { acceptDraft, cancelOpening, FIRST_WINDOWS, openFiles, reviseDraft, type Draft } from './open';
import { Farthest, FindingCard, Overlay } from './Screening';

function kindOf(column: Column): string {
  const { values, text } = column;
  if (!values)
    return column.flaw
      ? 'unreadable'
      : `${counted(levelsOf(column), 'category', 'categories')}: ${listed([...new Set(text)].filter(Boolean), 3)}`;
  const isDates = text.some((cell) => /^\d+[-/.]\d+[-/.]\d+/.test(cell));
  return `${isDates ? 'dates' : 'numbers'}, ${bounds(values)
    .map((value) => plain(value, isDates ? 5 : 4))
    .join(' to ')}`;
}

/** The guesses that reading made, or the question that stopped it. */
function Guesses({ draft }: { draft: Draft }) {
  const { options, preview, files } = draft;
  const asked = (option: keyof ImportOptions) =>
    preview.problem?.option === option || options[option] !== undefined;
  const revise = (change: ImportOptions) => reviseDraft(draft, change);
  const clips = preview.request?.dataset.kind === 'clips' || asked('window');
  const hasArrays = files.some(({ name }) => /\.npy$/i.test(name) && !isDecodedVideo(name));
  const joinable =
    preview.problem?.choices ??
    preview.joins.flatMap(({ key, columns }) => (key === undefined ? [] : columns));
  const isWhole = (least: number) => (value: number) => Number.isInteger(value) && value >= least;
  return (
    <>
      {(asked('dimensions') || (hasArrays && !clips)) && (
        <Segmented
          label="Dimensions"
          value={options.dimensions}
          options={[
            ...(hasArrays ? [{ value: undefined, label: 'Bases' }] : []),
            { value: 2, label: '2D landmarks' },
            { value: 3, label: '3D landmarks' },
          ]}
          onChange={(dimensions) => revise({ dimensions })}
        />
      )}
      {(hasArrays || options.clips !== undefined || preview.problem?.option === 'specimens') && (
        <Toggle
          label="These are recordings over time"
          value={options.clips ?? clips}
          onChange={(value) => revise({ clips: value })}
        />
      )}
      {clips && (
        <Toggle
          label="Cut into sliding windows"
          value={options.window !== undefined}
          onChange={(on) => revise(on ? FIRST_WINDOWS : { window: undefined, step: undefined })}
        />
      )}
      {options.window !== undefined && (
        <>
          <NumberField
            label="Frames in a window"
            value={options.window}
            accepts={isWhole(3)}
            onChange={(window) => revise({ window })}
          />
          <NumberField
            label="Frames between windows"
            value={options.step ?? 1}
            accepts={isWhole(1)}
            onChange={(step) => revise({ step })}
          />
        </>
      )}
      {joinable.length > 1 && (
        <Select
          label="Join the table on"
          value={options.join}
          options={[
            {
              value: undefined,
              label: `The best match${preview.joins[0]?.key ? `: ${preview.joins[0].key}` : ''}`,
            },
            ...[...new Set(joinable)].map((value) => ({ value, label: value })),
          ]}
          onChange={(join) => revise({ join })}
        />
      )}
      {asked('blankConflicts') && (
        <Toggle
          label="Leave conflicting values blank"
          value={options.blankConflicts ?? false}
          onChange={(on) => revise({ blankConflicts: on || undefined })}
        />
      )}
    </>
  );
}

function Choices({
  request: { dataset, settings },
  onChange,
}: {
  request: Request;
  onChange: (change: Partial<Settings>) => void;
}) {
  const spaces = possibleSpaces(dataset);
  const columns = trendColumns(dataset);
  const repeating = possibleSubjects({ dataset, settings });
  const space = settings.space ?? spaces[0];
  return (
    <>
      {spaces.length > 1 && (
        <Select
          label="Space"
          value={space}
          options={optionsOf(SPACES, spaces)}
          hint={`Ignores ${SPACES[space].ignores}.`}
          onChange={(value) => onChange({ space: value })}
        />
      )}
      {columns.length > 0 && (
        <Select
          label="Fit along"
          value={settings.by}
          options={columnOptions(columns)}
          onChange={(by) => onChange({ by })}
        />
      )}
      {repeating.length > 0 && (
        <Select
          label="Repeated subjects"
          value={settings.subject}
          options={columnOptions(repeating, 'None: rows are independent')}
          onChange={(subject) => onChange({ subject })}
        />
      )}
    </>
  );
}

export default function ImportDialog({ draft }: { draft: Draft }) {
  const { preview, options, files } = draft;
  const { findings, farthest, problem } = preview;
  const [changes, setChanges] = useState<Partial<Settings>>(draft.reviewed ?? {});
  const change = (own: Partial<Settings>) => setChanges({ ...changes, ...own });
  const work = useNotices((notices) => notices.work);
  const dataset = preview.request?.dataset;
  const request = preview.request && withChanges(preview.request, changes);
  const exclude = request?.settings.exclude ?? [];
  const own = dataset?.covariates.filter(({ name }) => !SIZE_COLUMNS.includes(name)) ?? [];

  return (
    <Dialog
      title={
        dataset?.name ??
        listed(
          files.map(({ name }) => name),
          2,
        )
      }
      onClose={cancelOpening}
    >
      <div className="body two">
        <div className="stack">
          {dataset && <p className="sentence">{describe(dataset)}</p>}
          {dataset?.kind === 'landmarks' && dataset.rows > 2 && <Overlay dataset={dataset} />}
          {dataset?.clips && <ClipPlayer clips={dataset.clips} index={0} label={dataset.ids[0]} />}
          {problem && !findings.some(({ kind }) => kind === problem.option) && (
            <p className="notice" role="alert">
              {problem.message}
            </p>
          )}
          {findings.map((finding) => (
            <FindingCard
              key={finding.kind}
              finding={finding}
              dataset={dataset}
              repairs={options}
              onChange={(repairs) => reviseDraft(draft, repairs)}
            />
          ))}
          <Warnings
            warnings={dataset?.warnings.filter(
              (warning) => !findings.some(({ message }) => message === warning),
            )}
          />
          {dataset && farthest.length > 0 && (
            <Farthest
              dataset={dataset}
              farthest={farthest}
              exclude={exclude}
              onChange={(ids) => change({ exclude: ids })}
            />
          )}
        </div>
        <div className="stack">
          <Guesses draft={draft} />
          {request && <Choices request={request} onChange={change} />}
          {dataset && (
            <div className="field">
              <h3>Covariates</h3>
              {own.length === 0 && (
                <p className="hint">None yet. Add a table with a column that names the specimens.</p>
              )}
              {own.slice(0, 30).map((column) => (
                <p key={column.name} className="hint">
                  <b>{column.name}</b> {kindOf(column)}
                </p>
              ))}
            </div>
          )}
        </div>
      </div>
      <footer>
        <FileButton onFiles={(given) => openFiles(given, draft)}>Add files…</FileButton>
        {work && <Working label={work.label} share={work.share} onCancel={work.cancel} />}
        <button
          type="button"
          className="button primary"
          disabled={!request || work !== undefined}
          onClick={() => request && acceptDraft(draft, request)}
        >
          Use this data
        </button>
      </footer>
    </Dialog>
  );
}
