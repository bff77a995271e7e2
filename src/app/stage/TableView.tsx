import { useEffect, useMemo, useState } from 'react';
import { selectedRows } from '../../analysis/samples/selection';
import { indexById } from '../../datasets/dataset';
import { byName, degrees, formatTrimmed } from '../../support/words';
import { useSize } from '../controls/hooks';
import type { Analysis } from '../state/analysis';
import { useStudyResult } from '../state/studies';
import { setExcluded, useRequest } from '../state/work';
import { changeView, hover, select, useFocus, useView } from '../view/view';
import { useSampleColouring } from './pictures';

const ROW_HEIGHT = 30;
const MOST_COLUMNS = 30;

interface TableColumn {
  /** Names it in the document. */
  key: string;
  name: string;
  /** Numbers sort as numbers; NaN and empty text sort last. */
  valueAt: (row: number) => number | string;
  format?: (value: number) => string;
}

/** Every specimen that passes the filters. Only the rows in sight are in the page, so 20,000 scroll as well as 20. */
export function TableView({ analysis }: { analysis: Analysis }) {
  const { request, result } = analysis;
  const { dataset, settings } = request;
  const held = useStudyResult('validation', request);
  const colouring = useSampleColouring(analysis);
  const exclude = useRequest().settings.exclude;
  const sort = useView((view) => view.sort);
  const [ref, size] = useSize();
  const [top, setTop] = useState(0);
  const focus = useFocus();
  const selected = useView((view) => view.selected);

  const columns = useMemo((): TableColumn[] => {
    const places = indexById(result.ids);
    const found = (values: Float64Array) => (row: number) =>
      values[places.get(dataset.ids[row]) ?? -1] ?? NaN;
    return [
      { key: 'id', name: 'ID', valueAt: (row) => dataset.ids[row] },
      { key: 'residual', name: 'Residual', valueAt: found(result.residuals), format: degrees },
      ...(held ? [{ key: 'predicted', name: `Predicted ${held.by}`, valueAt: found(held.predicted) }] : []),
      ...dataset.covariates.slice(0, MOST_COLUMNS).map(({ name, text, values }) => ({
        key: `covariate ${name}`,
        name,
        valueAt: (row: number) => values?.[row] ?? text[row],
      })),
    ];
  }, [dataset, result, held]);
  const sorted = columns.find(({ key }) => key === sort.column) ?? columns[1];

  const rows = useMemo(() => {
    const { valueAt } = sorted;
    const keyed = selectedRows(dataset, { where: settings.where, exclude: [] }).map((row) => ({
      row,
      value: valueAt(row),
    }));
    const isBlank = (value: number | string) => Number(value === '' || Number.isNaN(value));
    const compare = (a: number | string, b: number | string) =>
      typeof a === 'number' && typeof b === 'number' ? a - b : byName(String(a), String(b));
    return keyed
      .toSorted(
        (a, b) =>
          isBlank(a.value) - isBlank(b.value) || (sort.descending ? -1 : 1) * compare(a.value, b.value) || 0,
      )
      .map(({ row }) => row);
  }, [dataset, settings.where, sorted, sort]);

  useEffect(() => {
    const y = ROW_HEIGHT * rows.findIndex((row) => dataset.ids[row] === selected);
    const scroller = ref.current;
    if (
      scroller &&
      y >= 0 &&
      (y < scroller.scrollTop || y > scroller.scrollTop + scroller.clientHeight - 2 * ROW_HEIGHT)
    )
      scroller.scrollTo({ top: y - scroller.clientHeight / 2 });
  }, [selected, rows, dataset, ref]);

  const first = Math.max(0, Math.min(rows.length - 1, Math.floor(top / ROW_HEIGHT)) - 5);
  const visible = rows.slice(first, first + Math.ceil((size?.height ?? 0) / ROW_HEIGHT) + 10);
  const spacer = (count: number) =>
    count > 0 && <tr aria-hidden="true" style={{ height: count * ROW_HEIGHT }} />;
  const textOf = ({ valueAt, format = (value) => formatTrimmed(value, 4) }: TableColumn, row: number) => {
    const value = valueAt(row);
    return typeof value === 'string' ? value : Number.isNaN(value) ? '' : format(value);
  };

  return (
    <div
      ref={ref}
      className="specimen-table"
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onPointerLeave={() => hover(undefined)}
    >
      <table className="data" aria-label="Specimens" aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            <th scope="col">Use</th>
            {columns.map(({ key, name }) => (
              <th
                key={key}
                scope="col"
                aria-sort={sorted.key !== key ? undefined : sort.descending ? 'descending' : 'ascending'}
              >
                <button
                  type="button"
                  onClick={() =>
                    changeView({ sort: { column: key, descending: sorted.key === key && !sort.descending } })
                  }
                >
                  {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(first)}
          {visible.map((row, k) => {
            const id = dataset.ids[row];
            const used = !exclude.includes(id);
            return (
              <tr
                key={id}
                aria-rowindex={first + k + 2}
                style={{ height: ROW_HEIGHT }}
                data-focus={id === focus}
                data-used={used}
                onPointerEnter={() => hover(id)}
                onPointerDown={() => select(id)}
              >
                <td>
                  <input
                    type="checkbox"
                    aria-label={`Use ${id}`}
                    checked={used}
                    onChange={() => setExcluded(id, used)}
                  />
                </td>
                <th scope="row">
                  <i className="swatch" style={{ background: colouring.ofId(id) }} /> {id}
                </th>
                {columns.slice(1).map((column, j) => (
                  <td key={j}>{textOf(column, row)}</td>
                ))}
              </tr>
            );
          })}
          {spacer(rows.length - first - visible.length)}
        </tbody>
      </table>
    </div>
  );
}
