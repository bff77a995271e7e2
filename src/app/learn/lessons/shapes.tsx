import { useMemo, useState } from 'react';
import { shapesOf } from '../../../analysis/describe/shapes';
import { embedOne } from '../../../analysis/samples/embedding';
import { trendDrawing } from '../../../figures/trend';
import { dots, shapeStrokes, styleOf } from '../../../figures/viewport';
import { distance } from '../../../geometry/angles';
import { fromRows, scaled, toRows, type Matrix } from '../../../linalg/matrix';
import { curveAtFraction } from '../../../regression/curves/curve';
import { simulate } from '../../../simulation/builtin';
import { basesDataset } from '../../../simulation/geodesics';
import { centred, outlineArea } from '../../../spaces/landmarks';
import { specimenAt } from '../../../spaces/space';
import type { SpaceName } from '../../../spaces/spaces';
import { inRadians } from '../../../support/numbers';
import { degrees } from '../../../support/words';
import { Slider } from '../../controls/fields';
import { ShapeScene, Strokes } from '../../scenes/ShapeScene';
import { useColouring } from '../../view/colouring';
import { useInks } from '../../view/theme';
import { requestFor, useFit } from '../fitting';
import { deg, Frame, tex } from '../kit';
import type { Lesson } from '../lesson';

const COHORT = simulate('callosum');
const ORIGINAL = centred(specimenAt(simulate('callosum', { count: 2, variation: 0 }), 0));
const [STYLE, EXTENT] = [
  styleOf(COHORT),
  [
    scaled(ORIGINAL, 1.25),
    fromRows([
      [0, -30],
      [0, 30],
    ]),
  ],
];

const DEFORMATIONS = {
  turn: { label: 'Turn', min: -0.6, max: 0.6, step: 0.02 },
  stretch: { label: 'Stretch', min: -0.6, max: 1, step: 0.02 },
  shear: { label: 'Shear', min: -1, max: 1, step: 0.04 },
  bend: { label: 'Bend', min: -1, max: 1, step: 0.04 },
};
type Deformation = keyof typeof DEFORMATIONS;

function deformed({ turn, stretch, shear, bend }: Record<Deformation, number>): Matrix {
  const rows = toRows(ORIGINAL).map(([x0, y0]) => {
    const y = (1 + stretch) * y0 + (bend * (x0 * x0 - 500)) / 70;
    const x = x0 + shear * y;
    return [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)];
  });
  return fromRows(rows);
}

function distanceFromOriginal(shape: Matrix, space: SpaceName): number {
  const request = requestFor(
    { ...basesDataset('two shapes', [ORIGINAL, shape]), kind: 'landmarks' },
    { space },
  );
  return distance(embedOne(request, 0), embedOne(request, 1));
}

function Deform({
  deformations,
  spaces,
  challenge = false,
}: {
  deformations: Deformation[];
  spaces: ('affine' | 'kendall')[];
  challenge?: boolean;
}) {
  const { first, second, soft } = useInks();
  const [values, setValues] = useState({
    turn: 0,
    stretch: 0,
    shear: deformations.includes('bend') ? 0 : 0.4,
    bend: challenge ? 0.4 : 0,
  });
  const shape = deformed(values);
  const [affine, kendall] = [distanceFromOriginal(shape, 'affine'), distanceFromOriginal(shape, 'kendall')];
  const distanceFormulas = {
    affine: tex`\text{affine distance} = \first{${deg(affine, 1)}}`,
    kendall: tex`\text{Kendall distance} = \first{${deg(kendall, 1)}}`,
  };
  const firstLandmark = toRows(shape)[0].map((value) => value.toFixed(1));
  return (
    <Frame
      formulas={[
        ...(spaces.length === 1 ? [tex`\second{\text{landmark 1}} = (${firstLandmark.join(',\\ ')})`] : []),
        ...spaces.map((space) => distanceFormulas[space]),
      ]}
      controls={deformations.map((deformation) => (
        <Slider
          key={deformation}
          {...DEFORMATIONS[deformation]}
          value={values[deformation]}
          text={deformation === 'turn' ? degrees(values[deformation], 0) : values[deformation].toFixed(2)}
          onChange={(value) => setValues({ ...values, [deformation]: value })}
        />
      ))}
      goal={
        challenge
          ? {
              gap: 4 * Math.max(0, affine - inRadians(0.5)) + Math.max(0, inRadians(12) - kendall),
              explanation:
                'To the affine space nothing has happened. If a stretch is the change that you study, choose Kendall’s.',
            }
          : undefined
      }
    >
      <ShapeScene extent={EXTENT} style={STYLE} summary="A simulated outline, deformed, over the original.">
        {(viewport) => (
          <Strokes
            strokes={[
              ...shapeStrokes(viewport, ORIGINAL, soft, 1.5),
              ...shapeStrokes(viewport, shape, first, 1.5, { fill: first }),
              { d: dots(viewport.pixelsOf(shape)), stroke: first, strokeWidth: 6 },
              ...(spaces.length === 1
                ? [{ d: dots(viewport.pixelsOf(shape).slice(0, 1)), stroke: second, strokeWidth: 12 }]
                : []),
            ]}
          />
        )}
      </ShapeScene>
    </Frame>
  );
}

function Ageing() {
  const inks = useInks();
  const colouring = useColouring(COHORT, 'age');
  const { curve, pose, r2 } = useFit(COHORT);
  const [age, setAge] = useState(19);
  const drawing = useMemo(() => {
    const { shapeOf } = shapesOf(requestFor(COHORT), pose);
    return trendDrawing({
      shapeAt: (time) => shapeOf(curveAtFraction(curve, time)),
      style: 'fan',
      exaggeration: 1,
      outline: true,
      colouring,
      inks,
    });
  }, [curve, pose, colouring, inks]);
  const time = (age - 19) / 71;
  return (
    <Frame
      formulas={[
        tex`\text{turned by } ${deg(distance(curveAtFraction(curve, 0), curveAtFraction(curve, time)), 1)}`,
        tex`\text{relative area} \times ${(outlineArea(drawing.shapeAt(time)) / outlineArea(drawing.shapeAt(0))).toFixed(2)}`,
        tex`R^2 = ${(r2 ?? 0).toFixed(2)}`,
      ]}
      controls={<Slider label="Age" min={19} max={90} step={1} value={age} onChange={setAge} />}
    >
      <ShapeScene
        extent={drawing.extent}
        style={STYLE}
        summary="The fitted corpus callosum at one age, over all the others."
      >
        {(viewport) => <Strokes strokes={[...drawing.backdrop(viewport), ...drawing.at(viewport, time)]} />}
      </ShapeScene>
    </Frame>
  );
}

const { rows: k, count } = COHORT;

export const shapes: Lesson = {
  slug: 'shapes',
  title: 'Shapes are subspaces',
  blurb: 'Shear a shape, and its point stays put.',
  workspace: { data: 'callosum' },
  parts: [
    `The corpus callosum is the bridge of fibres between the two halves of the brain. In a scan it shows as an arch, and a researcher records that arch as ${k} points round its edge, each a [landmark] that marks the same place in every person. What has this to do with subspaces?`,
    `Subtract the centre of the outline, and write the landmarks as the rows of a $${k} \\times 2$ matrix $L$. Now look at it by *columns*. All the $x$ coordinates make one vector with ${k} entries, and all the $y$ coordinates make another. Two vectors span a plane. So the outline gives a plane in ${k}-dimensional space: one point of $G(2,${k})$.`,
    {
      Draw: () => <Deform deformations={['turn', 'stretch', 'shear']} spaces={['affine']} />,
      caption:
        'Turn, stretch and shear the {first|outline}. Its coordinates change. Does its distance from the grey original?',
    },
    tex`It never moves. Each of those changes replaces $L$ by $LM$ for some $2 \times 2$ matrix $M$, and so only mixes the two columns with each other. The new columns are another basis of the *same plane*. The freedom to choose a basis, which was a nuisance in the first lessons, is now just what we want: it absorbs the angle of the head and the proportions of the scan.`,
    'What is left is called the [affine shape]. To move it, you have to do something that no single matrix can do to the whole outline, such as bend it.',
    '# Ignoring less',
    tex`Sometimes a stretch is the very thing that you study: a long skull differs from a round one. For that, write each landmark as one complex number $x + iy$. The outline becomes a single complex vector. Multiplying it by a complex number turns and scales the outline, and does nothing else. So the complex *line* through that vector forgets position, size and rotation only. This is the [Kendall shape], a point of a complex Grassmannian.`,
    {
      Draw: () => (
        <Deform deformations={['turn', 'stretch', 'shear', 'bend']} spaces={['affine', 'kendall']} />
      ),
      caption:
        'Try each slider by itself. Which does neither space see, which does only one see, and which do both?',
    },
    'Neither space is the right one in general. Choosing between them is choosing which differences you regard as accidents of measurement.',
    '# A shape that ages',
    `Once shapes are points of a Grassmannian, everything in the earlier lessons applies. Below, a geodesic has been fitted to ${count} simulated outlines by age. To draw a point of that geodesic, we take a basis of its plane and give it back the average size and proportions of the specimens, which the subspace had forgotten.`,
    { Draw: Ageing, caption: 'One geodesic of simulated shapes. Slide along it.' },
    tex`The plane turns by only a few degrees in a lifetime, and the arch visibly thins. Note the modest $R^2$, too. People of one age differ from each other far more than age changes them, so the trend describes the population and says little about any one person.`,
    {
      Draw: () => (
        <Deform deformations={['stretch', 'shear', 'bend']} spaces={['affine', 'kendall']} challenge />
      ),
      challenge: true,
      caption:
        'Make a shape that is more than 12° from the original for Kendall, and no distance at all in the affine space.',
    },
  ],
};
