import { useMemo, useState } from 'react';
import { measuredBetween, measuresOf } from '../../analysis/shapes';
import { dots, polyline, shapeStrokes, type Lens } from '../../figures/lens';
import { measurePlot } from '../../figures/specs';
import { curveAtShare } from '../../regression/curve';
import { capitalized } from '../../support/words';
import { NumberField, Segmented } from '../controls/fields';
import { Figure } from '../results/Figure';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { FitAnswer } from '../state/analysis';

import { changeSettings } from '../state/scene';
import { useInks } from '../state/theme';
import { useGroups, useSampleColouring } from './pictures';
import { useShapes } from './shapes';

export function MeasuresView({ answer }: { answer: FitAnswer }) {
  const { request, result } = answer;
  const { dataset, settings } = request;
  const { shapeOf, style } = useShapes(answer);
  const { soft, accent } = useInks();
  const colouring = useSampleColouring(answer);
  const groups = useGroups(answer);
  const measures = useMemo(() => measuresOf(request, style.outline), [request, style]);
  const [chosen, setChosen] = useState(0);
  const shown = Math.min(chosen, measures.length - 1);
  const plot = useMemo(
    () => measurePlot(request, result, measures[shown], colouring, groups),
    [request, result, measures, shown, colouring, groups],
  );
  const extent = useMemo(() => [shapeOf(curveAtShare(result.curve, 0.5))], [shapeOf, result]);
  const [from, to] = measuredBetween(request);
  const isLandmark = (value: number) => Number.isInteger(value) && value >= 1 && value <= dataset.rows;

  function measureBetween(between: [number, number]) {
    setChosen(measures.length - 1);
    changeSettings({ between });
  }

  const picker = (lens: Lens) => {
    const pixels = lens.pixelsOf(extent[0]);
    const ends = [from, to].map((landmark) => pixels[landmark - 1]);
    const span =
      shown === measures.length - 1
        ? [
            { d: polyline(ends), stroke: accent, strokeWidth: 2.5 },
            { d: dots(ends), stroke: accent, strokeWidth: 11 },
          ]
        : [];
    return (
      <>
        <Strokes
          strokes={[
            ...shapeStrokes(lens, extent[0], soft, 1.5),
            { d: dots(pixels), stroke: soft, strokeWidth: 4 },
            ...span,
          ]}
        />
        {pixels.slice(0, 2000).map(([x, y], i) => (
          <circle
            key={i}
            className="landmark"
            cx={x}
            cy={y}
            r={8}
            onPointerDown={() => i + 1 !== to && measureBetween([to, i + 1])}
          >
            <title>Landmark {i + 1}</title>
          </circle>
        ))}
      </>
    );
  };

  return (
    <div className="measures">
      <Figure
        plot={plot}
        summary={`The fitted shape’s ${measures[shown].name} along ${settings.by}, among the specimens’ own.`}
        fill
      />
      <ShapeScene extent={extent} style={style} summary={`Landmarks ${from} and ${to} on the fitted shape.`}>
        {picker}
      </ShapeScene>
      <div className="view-controls">
        {measures.length > 1 && (
          <Segmented
            label="Measure"
            value={shown}
            options={measures.map(({ name }, value) => ({ value, label: capitalized(name.split(' ')[0]) }))}
            onChange={setChosen}
          />
        )}
        <NumberField
          label="From landmark"
          value={from}
          accepts={isLandmark}
          onChange={(value) => measureBetween([value, to])}
        />
        <NumberField
          label="to"
          value={to}
          accepts={isLandmark}
          onChange={(value) => measureBetween([from, value])}
        />
      </div>
    </div>
  );
}
