import { useState } from 'react';
import { describe } from '../../analysis/describe/sentences';
import { suitedTo, trendColumns } from '../../analysis/settings/opening';
import { requestOf, type Request } from '../../analysis/settings/request';
import type { Choices } from '../../analysis/settings/settings';
import { levelsOf } from '../../datasets/columns';
import type { Column } from '../../datasets/dataset';
import { SIZE_COLUMNS } from '../../datasets/sizes';
import { bounds } from '../../support/numbers';
import { counted, listed, plain } from '../../support/words';
import { Dialog } from '../controls/Dialog';
import { Select } from '../controls/fields';
import { Warnings } from '../controls/Stats';
import { Working } from '../controls/Working';
import { columnOptions, possibleSubjects } from '../parts/columns';
import { SpaceSelect } from '../parts/SpaceSelect';
import { ClipPlayer } from '../scenes/ClipPlayer';
import { useNotices } from '../state/notices';
import { FileButton } from './FileButton';
import { Guesses } from './Guesses';
import { acceptDraft, cancelOpening, openFiles, reviseDraft, type Draft } from './open';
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

function FirstChoices({ request, onChange }: { request: Request; onChange: (change: Choices) => void }) {
  const { dataset, settings } = request;
  const columns = trendColumns(dataset);
  const repeating = possibleSubjects(request);

  return (
    <>
      <SpaceSelect request={request} onChange={onChange} />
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
  const [changes, setChanges] = useState<Choices>(draft.reviewed ?? {});
  const change = (more: Choices) => setChanges({ ...changes, ...more });
  const work = useNotices((notices) => notices.work);
  const dataset = preview.request?.dataset;
  const chosen = preview.request && {
    ...preview.request,
    settings: { ...preview.request.settings, ...suitedTo(preview.request.dataset, changes) },
  };
  const request = chosen && requestOf(chosen.dataset, 'fit', chosen.settings);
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
          {request && <FirstChoices request={request} onChange={change} />}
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
          onClick={() => chosen && acceptDraft(draft, chosen)}
        >
          Use this data
        </button>
      </footer>
    </Dialog>
  );
}
