import { useState, type ReactNode } from 'react';
import { contentsOf, readAlike, rowOfPair, skippedIn } from '../../analysis/preview/contents';
import type { ImportOptions } from '../../formats/options';
import { TAKEN_OUT, type FileReading, type JoinReading } from '../../formats/reading';
import { DATE_ORDERS, type Role } from '../../formats/roles';
import { sameValue } from '../../options/values';
import { capitalized, counted, listed, formatInteger } from '../../support/words';
import { optionsOf, Segmented, Toggle } from '../controls/fields';
import { Columns } from './Columns';
import { guessedAgain, type Draft } from './draft';
import { reviseDraft } from './open';
import { statementsAbout } from './scopes';
import { TableLayout } from './TableLayout';

const PAGE = 100;

/** A long list, a page at a time. */
function Listing<Item>({ items, children }: { items: Item[]; children: (item: Item) => ReactNode }) {
  const [shown, setShown] = useState(PAGE);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it.
    <ul className="listing" tabIndex={0}>
      {items.slice(0, shown).map((item, k) => (
        <li key={k}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <button type="button" className="link" onClick={() => setShown(shown + 10 * PAGE)}>
            {formatInteger(items.length - shown)} more
          </button>
        </li>
      )}
    </ul>
  );
}

const Pairs = ({ pairs, unpaired }: JoinReading) => (
  <Listing
    items={[
      ...unpaired.map((specimen) => [specimen, 'no row']),
      ...pairs.map((pair) => [pair.specimen, rowOfPair(pair)]),
    ]}
  >
    {([specimen, row]) => (
      <span>
        <b>{specimen}</b> ← {row}
      </span>
    )}
  </Listing>
);

interface FilesProps {
  draft: Draft;
  /** Told when a column is given a role, which may overrule an earlier choice of subject. */
  onRole: (role: Role) => void;
}

type Panel = 'layout' | 'pairs' | 'skipped' | 'files';

/** Some files that were read alike. */
function FileSet({ files, draft, onRole }: FilesProps & { files: FileReading[] }) {
  const { options, preview } = draft;
  const [file] = files;
  const { role, table, columns, join } = file;
  const about = (some: FileReading[]) => statementsAbout(some, preview.reading, options);
  const state = about(files);
  const revise = (change: ImportOptions) => reviseDraft(draft, change);
  const stateRole = (column: number, stated: Role) => {
    onRole(stated);
    revise(state.role(column, stated));
  };
  const stuck = table && (role === 'unreadable' || preview.problem?.option === 'specimens');
  const [panel, setPanel] = useState<Panel | undefined>(
    stuck ? 'layout' : join?.keys.length === 0 ? 'pairs' : undefined,
  );
  const skipped = skippedIn(files);
  const tab = (name: Panel, label: string) => (
    <button
      type="button"
      className="link"
      aria-expanded={panel === name}
      onClick={() => setPanel(panel === name ? undefined : name)}
    >
      {label}
    </button>
  );
  const inOrOut = (some: FileReading[], label: string) =>
    file.reason === TAKEN_OUT ? (
      <button
        type="button"
        className="link"
        aria-label={`Put back ${label}`}
        onClick={() => revise(about(some).putBack())}
      >
        Put back
      </button>
    ) : (
      role !== 'ignored' &&
      preview.reading.length > 1 && (
        <button
          type="button"
          className="link"
          aria-label={`Take out ${label}`}
          onClick={() => revise(about(some).takeOut())}
        >
          Take out
        </button>
      )
    );
  const title = files.length > 1 ? `${file.name} and ${counted(files.length - 1, 'other')}` : file.name;
  const codes = columns.flatMap((column, k) => (column.mayBeCodes ? { ...column, k } : []));

  return (
    <section className="file" aria-label={title} data-role={role}>
      <div className="file-heading">
        <p>
          <b>{title}</b> <span data-by-order={join?.keys.length === 0}>{capitalized(contentsOf(files))}</span>
        </p>
        {join && tab('pairs', 'Pairs')}
        {skipped.length > 0 && tab('skipped', `${formatInteger(skipped.length)} not used`)}
        {files.length > 1 && tab('files', 'Files')}
        {table && tab('layout', 'Layout')}
        {inOrOut(files, title)}
      </div>
      {panel === 'layout' && table && (
        <TableLayout file={file} table={table} options={options} state={state} revise={revise} />
      )}
      {panel === 'pairs' && join && (
        <>
          <Pairs {...join} />
          {(join.keys.length > 0 || options.byOrder) && (
            <Toggle
              label="Pair the rows by their order"
              value={join.keys.length === 0}
              onChange={(on) => revise(state.byOrder(on))}
            />
          )}
        </>
      )}
      {panel === 'skipped' && skipped.length > 0 && (
        <Listing items={skipped}>
          {({ what, reason, line, file: name }) => (
            <span className="wide">
              <b>{capitalized(what)}</b> {reason}{' '}
              {line !== undefined && (
                <button
                  type="button"
                  className="link"
                  aria-label={`Keep ${what}`}
                  onClick={() => {
                    const inAll = options.skipLine?.some(
                      (statement) => statement.includes('*') && statement.endsWith(`:${line}`),
                    );
                    revise(
                      (inAll ? state : about(files.filter((one) => one.name === name))).line(line, true),
                    );
                  }}
                >
                  Keep
                </button>
              )}
            </span>
          )}
        </Listing>
      )}
      {panel === 'files' && files.length > 1 && (
        <Listing items={files}>
          {(one) => (
            <span>
              {one.name} {inOrOut([one], one.name)}
            </span>
          )}
        </Listing>
      )}
      {columns.length > 0 && (role !== 'ignored' || panel === 'layout') && (
        <>
          <Columns file={file} onRole={stateRole} onLeaveOut={(line) => revise(state.line(line, false))} />
          {[...new Set(columns.flatMap(({ note }) => note ?? []))].slice(0, 5).map((note) => (
            <p key={note} className="hint">
              <b>
                {listed(
                  columns.flatMap((column) => (column.note === note ? column.name : [])),
                  4,
                )}
                :
              </b>{' '}
              {columns.some((column) => column.note === note && column.role === 'ignored')
                ? `not used (${note})`
                : note}
            </p>
          ))}
          {columns.some((column) => column.role === 'date' && (column.note ?? options.dateOrder)) && (
            <Segmented<ImportOptions['dateOrder']>
              label="Date order"
              value={options.dateOrder}
              options={optionsOf(DATE_ORDERS)}
              onChange={(dateOrder) => revise({ dateOrder })}
            />
          )}
          {codes.slice(0, 3).map(({ name, k }) => (
            <p key={k} className="hint">
              <b>{name}</b> has a few whole numbers, which may be codes.{' '}
              <button type="button" className="link" onClick={() => stateRole(k, 'category')}>
                Read {name} as categories
              </button>
            </p>
          ))}
        </>
      )}
    </section>
  );
}

/** How every file, sheet and column was read. A click changes it. */
export function Files({ draft, onRole }: FilesProps) {
  return (
    <div className="files">
      {readAlike(draft.preview.reading).map((files) => (
        <FileSet key={files[0].name} files={files} draft={draft} onRole={onRole} />
      ))}
      {!sameValue(draft.options, guessedAgain(draft.options)) && (
        <button
          type="button"
          className="link"
          onClick={() => reviseDraft(draft, guessedAgain(draft.options))}
        >
          Drop my corrections, and guess again
        </button>
      )}
    </div>
  );
}
