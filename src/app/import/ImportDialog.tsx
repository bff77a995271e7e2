import { useState } from 'react';
import { describe } from '../../analysis/describe/sentences';
import { suitedTo, trendColumns } from '../../analysis/settings/opening';
import { requestOf, type Request } from '../../analysis/settings/request';
import type { Choices } from '../../analysis/settings/settings';
import { levelsOf } from '../../datasets/columns';
import type { Column } from '../../datasets/dataset';
import { SIZE_COLUMNS } from '../../datasets/sizes';
import { looksNumeric } from '../../formats/numbers';
import type { Role } from '../../formats/roles';
import { withAnswer } from '../../formats/statements';
import { bounds } from '../../support/numbers';
import { counted, listed, formatTrimmed } from '../../support/words';
import { Dialog } from '../controls/Dialog';
import { Select } from '../controls/fields';
import { Working } from '../controls/Working';
import { columnOptions, possibleSubjects } from '../parts/columns';
import { SpaceSelect } from '../parts/SpaceSelect';
import { ClipPlayer } from '../scenes/ClipPlayer';
import { useNotices } from '../state/notices';
import { withoutTakenOut, type Draft } from './draft';
import { FileButton } from './FileButton';
import { Files } from './Files';
import { Guesses } from './Guesses';
import { acceptDraft, cancelOpening, openFiles, reviseDraft } from './open';
import { Cautions, Farthest, FindingCard, Overlay } from './Screening';

function kindOf(column: Column): string {
  const { values, text, unit } = column;
  if (!values)
    return column.flaw
      ? 'unreadable'
      : `${counted(levelsOf(column), 'category', 'categories')}: ${listed([...new Set(text)].filter(Boolean), 3)}`;
  const isDates = unit === 'years' && text.some((cell) => cell !== '' && !looksNumeric(cell));
  return `${isDates ? 'dates' : (unit ?? 'numbers')}, ${bounds(values)
    .map((value) => formatTrimmed(value, isDates ? 5 : 4))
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

/** What stops the reading, with the ways on. */
function Problem({ draft }: { draft: Draft }) {
  const { preview, options, partner, loose } = draft;
  const { message, answers = [], option } = preview.problem ?? {};
  const button = (label: string, act: () => void) => (
    <button key={label} type="button" className="button" onClick={act}>
      {label}
    </button>
  );
  return (
    <div className="notice question">
      <p role="alert">{message}</p>
      {answers.map(({ label, change }) =>
        button(label, () => reviseDraft(draft, withAnswer(options, change))),
      )}
      {partner &&
        loose &&
        option === 'specimens' &&
        button(`Join it to ${partner.name}`, () => openFiles(loose, partner))}
    </div>
  );
}

export default function ImportDialog({ draft }: { draft: Draft }) {
  const { preview, options, files } = draft;
  const { findings, farthest, problem } = preview;
  const [made, setMade] = useState<Choices>({});
  const change = (more: Choices) => setMade({ ...made, ...more });
  // A column that is given a role overrules the subject that was chosen before.
  const [overruled, setOverruled] = useState(false);
  const onRole = (role: Role) => {
    if (role !== 'subject') return;
    setOverruled(true);
    setMade(({ subject: _subject, ...rest }) => rest);
  };
  const changes: Choices = { ...draft.reviewed };
  if (overruled) delete changes.subject;
  Object.assign(changes, made);
  const trends = preview.request ? trendColumns(preview.request.dataset) : [];
  const hasLostNumbers = (name: string) => !trends.some((column) => column.name === name);
  if (typeof changes.by === 'string' && hasLostNumbers(changes.by)) delete changes.by;
  const work = useNotices((notices) => notices.work);
  const dataset = preview.request?.dataset;
  const chosen = preview.request && {
    ...preview.request,
    settings: { ...preview.request.settings, ...suitedTo(preview.request.dataset, changes) },
  };
  const request = chosen && requestOf(chosen.dataset, 'fit', chosen.settings);
  const exclude = request?.settings.exclude ?? [];
  const covariates = dataset?.covariates.filter(({ name }) => !SIZE_COLUMNS.includes(name)) ?? [];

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
        <Files draft={draft} onRole={onRole} />
        <div className="stack">
          {dataset && <p className="sentence">{describe(dataset)}</p>}
          {dataset?.kind === 'landmarks' && dataset.rows > 2 && <Overlay dataset={dataset} />}
          {dataset?.clips && <ClipPlayer clips={dataset.clips} index={0} label={dataset.ids[0]} />}
          {findings.map((finding) => (
            <FindingCard
              key={finding.kind}
              finding={finding}
              dataset={dataset}
              repairs={options}
              onChange={(repairs) => reviseDraft(draft, repairs)}
            />
          ))}
          {request && <Cautions request={request} cautions={preview.cautions} />}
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
              {covariates.length === 0 && (
                <p className="hint">None yet. Add a table with a column that names the specimens.</p>
              )}
              {covariates.slice(0, 30).map((column) => (
                <p key={column.name} className="hint">
                  <b>{column.name}</b> {kindOf(column)}
                </p>
              ))}
            </div>
          )}
        </div>
      </div>
      {problem && !findings.some(({ kind }) => kind === problem.option) && <Problem draft={draft} />}
      <footer>
        <FileButton onFiles={(given) => openFiles(given, draft)}>Add files…</FileButton>
        {work && <Working label={work.label} share={work.share} onCancel={work.cancel} />}
        <button
          type="button"
          className="button primary"
          disabled={!request || work !== undefined}
          onClick={() => chosen && acceptDraft({ ...draft, ...withoutTakenOut(draft) }, chosen)}
        >
          Use this data
        </button>
      </footer>
    </Dialog>
  );
}
