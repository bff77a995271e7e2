import { range } from 'd3-array';
import { useMemo } from 'react';
import type { Preview } from '../../analysis/preview/preview';
import { selectedRows } from '../../analysis/samples/selection';
import type { Request } from '../../analysis/settings/request';
import { columnNamed } from '../../datasets/columns';
import type { Dataset } from '../../datasets/dataset';
import { dots, shapeStrokes, styleOf, viewportFor } from '../../figures/viewport';
import type { Matrix } from '../../linalg/matrix';
import { times } from '../../linalg/products';
import { REPAIR_OPTIONS, type FindingKind, type Repairs } from '../../screening/collection';
import { dominanceWarning } from '../../screening/dominance';
import type { Finding } from '../../screening/findings';
import { typicalOf } from '../../screening/shapes';
import { procrustes, unitShape } from '../../spaces/procrustes';
import { specimenAt } from '../../spaces/space';
import { evenIndices } from '../../support/numbers';
import { degrees, formatInteger } from '../../support/words';
import { Segmented } from '../controls/fields';
import { Warnings } from '../controls/Stats';
import { Strokes } from '../scenes/ShapeScene';
import { useInks } from '../view/theme';

const useTypical = (dataset: Dataset) => useMemo(() => typicalOf(dataset), [dataset]);

const onto = (typical: Matrix, landmarks: Matrix) =>
  times(unitShape(landmarks), procrustes(unitShape(landmarks), typical).rotation);

/** Specimens turned and scaled onto the typical shape, which is how a misplaced one shows. */
export function Overlay({ dataset }: { dataset: Dataset }) {
  const inks = useInks();
  const typical = useTypical(dataset);
  const strokes = useMemo(() => {
    const shapes = evenIndices(dataset.count, Math.min(80, Math.ceil(8000 / dataset.rows))).map((i) =>
      onto(typical, specimenAt(dataset, i)),
    );
    const viewport = viewportFor([typical, ...shapes], { width: 420, height: 240 }, styleOf(dataset));
    return [
      ...shapes.flatMap((shape) =>
        shapeStrokes({ ...viewport, links: [] }, shape, inks.soft, 1, { opacity: 0.3 }),
      ),
      ...shapeStrokes(viewport, typical, inks.accent, 2),
    ];
  }, [dataset, typical, inks]);
  return (
    <svg
      className="overlay"
      viewBox="0 0 420 240"
      role="img"
      aria-label="The specimens, laid over their typical shape"
    >
      <Strokes strokes={strokes} />
    </svg>
  );
}

/** One specimen over the typical shape. The first three landmarks are marked, to show where it starts and which way it runs. */
function Thumbnail({ dataset, landmarks }: { dataset: Dataset; landmarks: Matrix }) {
  const { soft, caution } = useInks();
  const typical = useTypical(dataset);
  const shape = onto(typical, landmarks);
  const viewport = viewportFor([typical, shape], { width: 110, height: 70 }, styleOf(dataset));
  const start = dataset.outline
    ? range(3).map((k) => ({
        d: dots([viewport.pixelsOf(shape)[k]]),
        stroke: caution,
        strokeWidth: 7 - 2 * k,
      }))
    : [];
  return (
    <svg viewBox="0 0 110 70" aria-hidden="true">
      <Strokes
        strokes={[
          ...shapeStrokes(viewport, typical, soft, 1, { opacity: 0.5 }),
          ...shapeStrokes(viewport, shape, caution, 1.2),
          ...start,
        ]}
      />
    </svg>
  );
}

/** These findings cannot be left as they are. */
const needsDecision = (kind: FindingKind): boolean => kind === 'unusable' || kind === 'missing';

const remediesFor = (kind: FindingKind) => [
  { value: undefined, label: needsDecision(kind) ? 'Undecided' : 'Leave' },
  ...Object.entries(REPAIR_OPTIONS[kind].type.choices ?? {}).map(([value, label]) => ({ value, label })),
];

interface FindingProps {
  finding: Finding;
  dataset: Dataset | undefined;
  repairs: Repairs;
  onChange: (repairs: Repairs) => void;
}

export function FindingCard({
  finding: { kind, message, details, shapes = [] },
  dataset,
  repairs,
  onChange,
}: FindingProps) {
  return (
    <div className="finding" data-settled={repairs[kind] !== undefined}>
      <p>
        {message} {needsDecision(kind) && repairs[kind] === undefined && <b>Choose what to do, to go on.</b>}
      </p>
      {details.length > 2 && (
        <details className="more">
          <summary>List all {formatInteger(details.length)}</summary>
          <p className="listing" role="region" aria-label="The specimens concerned" tabIndex={0}>
            {details.join('\n')}
          </p>
        </details>
      )}
      {dataset && shapes.length > 0 && (
        <div className="thumbnails">
          {shapes.map((shape, k) => (
            <Thumbnail key={k} dataset={dataset} landmarks={shape} />
          ))}
        </div>
      )}
      <Segmented<string | undefined>
        label={`What to do about ${kind === 'duplicates' ? kind : `${kind} specimens`}`}
        value={repairs[kind]}
        options={remediesFor(kind)}
        onChange={(value) => onChange({ [kind]: value })}
      />
    </div>
  );
}

/** The warnings that no finding gives, after any about a value that would dominate the chosen fit. */
export function Cautions({
  request: { dataset, settings },
  cautions,
}: {
  request: Request;
  cautions: string[];
}) {
  const by = settings.by === undefined ? undefined : columnNamed(dataset, settings.by);
  const rows = selectedRows(dataset, settings).filter((i) => by?.text[i]);
  return <Warnings warnings={[...(by ? dominanceWarning(by, rows, dataset.ids) : []), ...cautions]} />;
}

interface FarthestProps {
  dataset: Dataset;
  farthest: Preview['farthest'];
  exclude: string[];
  onChange: (exclude: string[]) => void;
}

export function Farthest({ dataset, farthest, exclude, onChange }: FarthestProps) {
  return (
    <div className="field">
      <h3>Farthest from the typical shape</h3>
      <p className="hint">
        By Procrustes distance, whichever space you choose. Those in amber lie well beyond the rest. Click one
        to leave it out.
      </p>
      <div className="thumbnails">
        {farthest.map(({ id, distance, outlying }) => (
          <button
            key={id}
            type="button"
            title={id}
            aria-pressed={exclude.includes(id)}
            data-outlying={outlying}
            onClick={() =>
              onChange(exclude.includes(id) ? exclude.filter((other) => other !== id) : [...exclude, id])
            }
          >
            <Thumbnail dataset={dataset} landmarks={specimenAt(dataset, dataset.ids.indexOf(id))} />
            <b>{degrees(distance)}</b> <span>{id}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
