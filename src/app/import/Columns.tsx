import { range } from 'd3-array';
import { useState } from 'react';
import type { FileReading } from '../../formats/reading';
import { ROLES, type Role } from '../../formats/roles';
import { keysOf } from '../../support/tables';
import { formatInteger } from '../../support/words';

/** A run of one role that is longer than this is folded to its ends, and opens by this many columns at a click. */
const LONGEST_RUN = 8;
const STEP = 40;

/** The columns to show, with the number of those hidden after each. */
function shownColumns({ columns }: FileReading, opened: number) {
  const starts = range(columns.length).filter((k) => columns[k].role !== columns[k - 1]?.role);
  return starts.flatMap((start, run) => {
    const end = starts[run + 1] ?? columns.length;
    const hidden = end - start > LONGEST_RUN + opened ? end - start - opened - 5 : 0;
    const last = start + opened + 2;
    return range(start, end).flatMap((k) =>
      k > last && k <= last + hidden ? [] : { k, hidden: k === last ? hidden : 0 },
    );
  });
}

function rolesFor({ table, role }: FileReading): Role[] {
  const unsuited = !table ? ['id', 'coordinate', 'landmark'] : table.layout === 'long' ? [] : ['landmark'];
  return role === 'recordings'
    ? ['coordinate', 'ignored']
    : keysOf(ROLES).filter((name) => !unsuited.includes(name));
}

interface ColumnsProps {
  file: FileReading;
  onRole: (column: number, role: Role) => void;
  onLeaveOut: (line: number) => void;
}

/** A file's first rows, under each column's name and role. */
export function Columns({ file, onRole, onLeaveOut }: ColumnsProps) {
  const { name, columns, rows, table } = file;
  const [opened, setOpened] = useState(0);
  const shown = shownColumns(file, opened);
  return (
    <div className="columns">
      <table aria-label={`First rows of ${name}`}>
        <thead>
          <tr>
            {table && (
              <th scope="col" className="line">
                Line
              </th>
            )}
            {shown.flatMap(({ k, hidden }) => [
              <th key={k} scope="col" data-role={columns[k].role}>
                <span title={columns[k].name}>{columns[k].name}</span>
                <select
                  aria-label={`Role of ${columns[k].name}`}
                  value={columns[k].role}
                  onChange={({ target }) => onRole(k, target.value as Role)}
                >
                  {[...new Set([...rolesFor(file), columns[k].role])].map((role) => (
                    <option key={role} value={role}>
                      {ROLES[role]}
                    </option>
                  ))}
                </select>
              </th>,
              hidden > 0 && (
                <td key={`after ${k}`} data-role={columns[k].role} className="folded">
                  <button type="button" className="link" onClick={() => setOpened(opened + STEP)}>
                    {formatInteger(hidden)} more
                  </button>
                </td>
              ),
            ])}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, cells }, row) => (
            <tr key={line ?? row}>
              {line !== undefined && (
                <td className="line">
                  <button
                    type="button"
                    aria-label={`Leave out line ${line}`}
                    title="Leave this line out"
                    onClick={() => onLeaveOut(line)}
                  >
                    {line}
                  </button>
                </td>
              )}
              {shown.flatMap(({ k, hidden }) => [
                <td key={k} data-role={columns[k].role}>
                  <span>{cells[k]}</span>
                </td>,
                hidden > 0 && (
                  <td key={`after ${k}`} data-role={columns[k].role} className="folded">
                    …
                  </td>
                ),
              ])}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
