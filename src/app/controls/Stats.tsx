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

export const Warnings = ({ warnings = [] }: { warnings: string[] | undefined }) =>
  warnings.map((warning) => (
    <p key={warning} className="warning">
      {warning}
    </p>
  ));
