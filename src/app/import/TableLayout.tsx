import type { ImportOptions } from '../../formats/options';
import type { FileReading, TableReading } from '../../formats/reading';
import { COORDINATE_ORDERS, LAYOUTS } from '../../formats/roles';
import { optionsOf, Select } from '../controls/fields';
import type { Statements } from './scopes';

interface TableLayoutProps {
  file: FileReading;
  table: TableReading;
  options: ImportOptions;
  state: Statements;
  revise: (change: ImportOptions) => void;
}

/** Where a table's header and coordinates are, and how they are arranged. */
export function TableLayout({ file: { columns, role }, table, options, state, revise }: TableLayoutProps) {
  const { header, top, layout, dimensions, order } = table;
  const isCoordinate = columns.map((column) => column.role === 'coordinate');
  const [first, last] = [isCoordinate.indexOf(true), isCoordinate.lastIndexOf(true)];
  const ends = [
    ...(first < 0 ? [{ value: -1, label: 'None' }] : []),
    ...columns.map(({ name }, value) => ({ value, label: name })),
  ];
  const hasShapes = layout === 'wide' || layout === 'long';
  return (
    <div className="table-layout">
      <Select
        label="Header"
        value={header}
        options={[
          { value: 0, label: 'None' },
          ...top.map(({ line, text }) => ({ value: line, label: `Line ${line}: ${text}` })),
        ]}
        onChange={(line) => revise(state.header(line))}
      />
      {columns.length > 0 && role !== 'recordings' && (
        <>
          <Select
            label="Each row is"
            value={layout}
            options={[
              ...(layout ? [] : [{ value: undefined, label: 'Not known yet' }]),
              ...optionsOf(LAYOUTS),
            ]}
            onChange={(value) => value && revise(state.layout(value))}
          />
          <Select
            label="First coordinate"
            value={first}
            options={ends}
            onChange={(k) => revise(state.coordinates(k, last < k ? columns.length - 1 : last))}
          />
        </>
      )}
      {hasShapes && (
        <>
          <Select
            label="Last coordinate"
            value={last}
            options={ends}
            onChange={(k) => revise(state.coordinates(first < 0 ? k : first, k))}
          />
          <Select
            label="Landmarks are"
            value={options.dimensions ?? (dimensions === 2 || dimensions === 3 ? dimensions : undefined)}
            options={[
              {
                value: undefined,
                label: dimensions === 1 ? 'None: each row is a line' : 'As the table suggests',
              },
              { value: 2, label: '2D' },
              { value: 3, label: '3D' },
            ]}
            onChange={(value) => revise({ dimensions: value })}
          />
        </>
      )}
      {layout === 'wide' && dimensions !== 1 && (
        <Select
          label="Order"
          value={order}
          options={[
            ...(order && !options.coordinateOrder ? [] : [{ value: undefined, label: 'As the names say' }]),
            ...optionsOf(COORDINATE_ORDERS),
          ]}
          onChange={(coordinateOrder) => revise({ coordinateOrder })}
        />
      )}
    </div>
  );
}
