import { useMemo } from 'react';
import { MEASURE_KINDS, measuredRows, measuresOf } from '../../analysis/describe/shapes';
import { landmarkLabel, landmarkNumber, landmarkRow } from '../../datasets/landmarks';
import { measurePlot } from '../../figures/specs';
import { dots, polyline, shapeStrokes, type Viewport } from '../../figures/viewport';
import { middleOf } from '../../regression/curves/curve';
import { NumberField, optionsOf, Segmented } from '../controls/fields';
import { Figure } from '../scenes/Figure';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { FitAnalysis } from '../state/analysis';
import { changeSettings } from '../state/work';
import { useInks } from '../view/theme';
import { changeView, useView } from '../view/view';
import { useGroups, useSampleColouring } from './pictures';
import { useShapes } from './shapes';

export function MeasuresView({ analysis }: { analysis: FitAnalysis }) {
  const { request, result } = analysis;
  const { dataset } = request;
  const { shapeOf, style } = useShapes(analysis);
  const { soft, accent } = useInks();
  const colouring = useSampleColouring(analysis);
  const groups = useGroups(analysis);
  const measures = useMemo(() => measuresOf(request, style.outline), [request, style]);
  const chosen = useView((view) => view.measure);
  const measure = measures.find(({ kind }) => kind === chosen) ?? measures[0];
  const plot = useMemo(
    () => measurePlot(request, result, measure, colouring, groups),
    [request, result, measure, colouring, groups],
  );
  const extent = useMemo(() => [shapeOf(middleOf(result.curve))], [shapeOf, result]);
  const rows = measuredRows(request);
  const [from, to] = rows.map((row) => landmarkNumber(dataset, row));
  const isLandmark = (value: number) => landmarkRow(dataset, value) >= 0;

  function measureBetween(between: [number, number]) {
    changeView({ measure: 'distance' });
    changeSettings({ between });
  }

  const picker = (viewport: Viewport) => {
    const pixels = viewport.pixelsOf(extent[0]);
    const ends = rows.map((row) => pixels[row]);
    const span =
      measure.kind === 'distance'
        ? [
            { d: polyline(ends), stroke: accent, strokeWidth: 2.5 },
            { d: dots(ends), stroke: accent, strokeWidth: 11 },
          ]
        : [];
    return (
      <>
        <Strokes
          strokes={[
            ...shapeStrokes(viewport, extent[0], soft, 1.5),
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
            onPointerDown={() => i !== rows[1] && measureBetween([to, landmarkNumber(dataset, i)])}
          >
            <title>Landmark {landmarkLabel(dataset, i)}</title>
          </circle>
        ))}
      </>
    );
  };

  return (
    <div className="measures">
      <Figure
        plot={plot}
        summary={`The fitted shape’s ${measure.name} along ${result.by}, among the specimens’ own.`}
        fill
      />
      <ShapeScene extent={extent} style={style} summary={`Landmarks ${from} and ${to} on the fitted shape.`}>
        {picker}
      </ShapeScene>
      <div className="view-controls">
        {measures.length > 1 && (
          <Segmented
            label="Measure"
            value={measure.kind}
            options={optionsOf(
              MEASURE_KINDS,
              measures.map(({ kind }) => kind),
            )}
            onChange={(kind) => changeView({ measure: kind })}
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
