import type { LegendSpec } from '../../figures/colouring';
import { linspace } from '../../support/numbers';
import { formatTrimmed } from '../../support/words';

const MAX_CATEGORIES = 10;

export function Legend({ legend }: { legend: LegendSpec }) {
  const { title, range, categories } = legend;
  if (!title) return null;
  return (
    <div className="legend">
      <span>{title}</span>
      {range && (
        <>
          <span>{formatTrimmed(range[0], 4)}</span>
          <i
            className="ramp"
            style={{
              background: `linear-gradient(90deg, ${linspace(0, 1, 7)
                .map((share) => legend.at(share))
                .join()})`,
            }}
          />
          <span>{formatTrimmed(range[1], 4)}</span>
        </>
      )}
      {categories && categories.length > MAX_CATEGORIES && (
        <span>{categories.length} values; colours repeat</span>
      )}
      {categories &&
        categories.length <= MAX_CATEGORIES &&
        categories.map(({ name, colour }) => (
          <span key={name}>
            <i className="swatch" style={{ background: colour }} /> {name}
          </span>
        ))}
    </div>
  );
}
