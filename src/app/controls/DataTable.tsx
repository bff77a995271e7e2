import type { ReactNode } from 'react';

interface DataTableProps {
  caption: string;
  header: string[];
  /** The first cell of a row is its heading. In a short row, the last cell spans the remaining columns. */
  rows: ReactNode[][];
}

export function DataTable({ caption, header, rows }: DataTableProps) {
  return (
    <table className="data">
      <caption>{caption}</caption>
      <thead>
        <tr>
          {header.map((name, k) => (
            <th key={k} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {cells.map((cell, k) => (
              <td key={k} colSpan={k === cells.length - 1 ? header.length - cells.length : 1}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
