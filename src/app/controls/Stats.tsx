import { counted } from '../../support/words';

export interface Stat {
  name: string;
  value: string;
  /** One line that says what it is. */
  about: string;
}

export function Stats({ stats }: { stats: Stat[] }) {
  return (
    <dl className="stats">
      {stats.map(({ name, value, about }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className="value" data-stat={name}>
            {value}
          </dd>
          <dd className="hint">{about}</dd>
        </div>
      ))}
    </dl>
  );
}

const Listed = ({ warnings }: { warnings: string[] }) =>
  warnings.map((warning) => (
    <p key={warning} className="warning">
      {warning}
    </p>
  ));

/** Beyond this many, warnings are folded away. */
const MOST_SHOWN = 2;

/** Those about the data, which the import has already shown, come after those about the result. */
export function Warnings({
  warnings = [],
  ofData = [],
}: {
  warnings: string[] | undefined;
  ofData?: string[];
}) {
  const all = [...new Set([...warnings, ...ofData])];
  const shown = all.length <= MOST_SHOWN ? all : warnings.slice(0, MOST_SHOWN);
  const folded = all.slice(shown.length);
  return (
    <>
      <Listed warnings={shown} />
      {folded.length > 0 && (
        <details className="more warnings">
          <summary>
            {shown.length < warnings.length
              ? counted(folded.length, 'more warning')
              : `${counted(folded.length, 'warning')} about the data`}
          </summary>
          <Listed warnings={folded} />
        </details>
      )}
    </>
  );
}
