import { range } from 'd3-array';
import type { SystemResult } from '../../analysis/studies/system';
import { polyline } from '../../figures/viewport';
import { columns } from '../../linalg/matrix';
import { bounds } from '../../support/numbers';
import { formatNumber } from '../../support/words';
import { GreyImage } from './ClipPlayer';

/** A clip's appearance modes, for frames `width` wide, beside the eigenvalues of its dynamics. */
export function SystemFigure({
  system,
  width,
  title,
}: {
  system: SystemResult;
  width: number;
  title: string;
}) {
  const maxMagnitude = Math.max(...bounds(system.modes.data).map(Math.abs));
  const polarForms = system.eigenvalues.map(
    ({ real, imaginary }) =>
      `${formatNumber(Math.hypot(real, imaginary), 2)} at ${formatNumber(Math.atan2(imaginary, real), 2)}`,
  );
  return (
    <div className="system">
      <figure>
        <figcaption>{title}</figcaption>
        <div className="appearances">
          {range(system.modes.cols).map((k) => {
            const { data } = columns(system.modes, k, 1);
            const bars = Array.from(data, (value, i) =>
              polyline([
                [(100 * (i + 0.5)) / width, 35],
                [(100 * (i + 0.5)) / width, 35 - (32 * value) / maxMagnitude],
              ]),
            );
            return system.modes.rows > width ? (
              <GreyImage
                key={k}
                values={data}
                width={width}
                levels={[-0.7 * maxMagnitude, 0.7 * maxMagnitude]}
                label={`Mode ${k + 1}`}
              />
            ) : (
              <svg
                key={k}
                className="film traces"
                viewBox="0 0 100 70"
                role="img"
                aria-label={`Mode ${k + 1}: the weight of each channel`}
              >
                <path d={bars.join('')} />
              </svg>
            );
          })}
        </div>
      </figure>
      <figure>
        <figcaption>Its eigenvalues, in the unit circle</figcaption>
        <svg
          className="eigenvalues"
          viewBox="-130 -130 260 260"
          role="img"
          aria-label={`Sizes and angles: ${polarForms.join(', ')}`}
        >
          <path className="grid" d="M-120 0H120M0 -120V120" />
          <circle className="rim" r={100} />
          {system.eigenvalues.map(({ real, imaginary }, k) => (
            <circle key={k} className="eigenvalue" cx={100 * real} cy={-100 * imaginary} r={4} />
          ))}
        </svg>
      </figure>
    </div>
  );
}
