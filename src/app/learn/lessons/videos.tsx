import { useDeferredValue, useMemo, useState } from 'react';
import { fit } from '../../../analysis/fitting/fit';
import { embed } from '../../../analysis/samples/embedding';
import { predictNew } from '../../../analysis/studies/prediction';
import { systemOf } from '../../../analysis/studies/system';
import type { Clips } from '../../../datasets/dataset';
import { FILMS, type FilmName } from '../../../films/films';
import { distance } from '../../../geometry/angles';
import { sampleAt } from '../../../geometry/samples';
import { simulate } from '../../../simulation/builtin';
import { clipsDataset, QUANTITIES } from '../../../simulation/clips';
import { Slider, Toggle } from '../../controls/fields';
import { ClipPlayer } from '../../scenes/ClipPlayer';
import { SystemFigure } from '../../scenes/SystemFigure';
import { requestFor } from '../fitting';
import { deg, Frame, tex } from '../kit';
import type { Lesson } from '../lesson';

const recipeOf = (film: FilmName, value: number, take = 1000) => ({
  film,
  value,
  take,
  frames: QUANTITIES[film].frames,
  noise: 0.05,
  seed: 1,
});

const clipOf = (...recipe: Parameters<typeof recipeOf>) =>
  clipsDataset('A simulated clip', [recipeOf(...recipe)]);

/** A clip whose value follows a slider. Rendering it is deferred, so that the slider stays responsive. */
function useClip(film: FilmName, first: number) {
  const [value, setValue] = useState(first);
  const deferredValue = useDeferredValue(value);
  const clip = useMemo(() => clipOf(film, deferredValue), [film, deferredValue]);
  const { name, low, high, unit = '' } = QUANTITIES[film];
  const slider = (
    <Slider
      label={`Its ${name}`}
      min={low}
      max={high}
      step={film === 'sines' ? 0.1 : 1}
      value={value}
      text={`${value} ${unit}`}
      onChange={setValue}
    />
  );
  return { clip, slider, value: deferredValue, chosen: value };
}

const STATES = 6;

function Modes() {
  const { clip, slider } = useClip('highway', 35);
  const [playing, setPlaying] = useState(false);
  const system = useMemo(() => systemOf(requestFor(clip, { states: STATES }), 0), [clip]);
  const rotationAngles = system.eigenvalues
    .filter(({ imaginary }) => imaginary > 0)
    .map(({ real, imaginary }) => Math.atan2(imaginary, real));
  return (
    <Frame
      formulas={[
        tex`\text{frame}_k \approx C\,x_k`,
        tex`x_{k+1} \approx A\,x_k`,
        tex`A \text{ turns by } ${rotationAngles
          .toSorted((a, b) => a - b)
          .map((angle) => deg(angle))
          .join(',\\ ')} \text{ a frame}`,
      ]}
      controls={
        <>
          {slider}
          <Toggle label="Play the clip" value={playing} onChange={setPlaying} />
        </>
      }
    >
      <div className="film-and-modes">
        <ClipPlayer clips={clip.clips as Clips} index={0} label="of a simulated highway" playing={playing} />
        <SystemFigure system={system} width={FILMS.highway.width} title="Its appearance modes, C" />
      </div>
    </Frame>
  );
}

const Signal = ({ clip, label }: { clip: ReturnType<typeof clipOf>; label: string }) => (
  <div className="signal">
    <ClipPlayer clips={clip.clips as Clips} index={0} label={label} playing={false} />
    <span>{label}</span>
  </div>
);

function Compare({ against, challenge = false }: { against: number; challenge?: boolean }) {
  const { clip, slider, value, chosen } = useClip('sines', challenge ? 3 : 5);
  const [fixed] = useState(() => clipOf('sines', against, 7));
  const angle = useMemo(() => {
    const { samples } = embed(
      requestFor(clipsDataset('Two signals', [recipeOf('sines', against, 7), recipeOf('sines', value)])),
      [],
    );
    return distance(sampleAt(samples, 0), sampleAt(samples, 1));
  }, [against, value]);
  return (
    <Frame
      formulas={[tex`\text{distance between their subspaces} = ${deg(angle, 1)}`]}
      controls={slider}
      goal={
        challenge
          ? {
              gap: Math.abs(chosen - against) - 0.25,
              explanation: `It was ${against}. What distance remains is noise. Finding the nearest point of a fitted geodesic is this same search, done for you.`,
            }
          : undefined
      }
    >
      {!challenge && <Signal clip={fixed} label={`A signal with frequency ${against}`} />}
      <Signal clip={clip} label="Your signal" />
    </Frame>
  );
}

function Predict() {
  const { clip, slider, value } = useClip('sines', 4);
  const [trained] = useState(() => {
    const request = requestFor(simulate('sines'), { margin: 0.1 });
    return { request, result: fit(request) };
  });
  const [predicted] = useMemo(() => predictNew(trained.request, trained.result, clip).r, [trained, clip]);
  return (
    <Frame
      formulas={[
        tex`\text{true frequency} = ${value.toFixed(2)}`,
        tex`\text{predicted} = \third{${predicted.toFixed(2)}}`,
      ]}
      controls={slider}
    >
      <Signal clip={clip} label="A signal that the fit has never seen" />
    </Frame>
  );
}

const { width, height } = FILMS.highway;

export const videos: Lesson = {
  slug: 'videos',
  title: 'Videos are subspaces',
  blurb: 'Read the speed of traffic without finding a single car.',
  workspace: { data: 'highway' },
  parts: [
    'How fast is the traffic in this clip? You might find the cars, follow each from frame to frame, and measure. There is a lazier way that never finds a car at all. It turns the *whole clip* into one point of a Grassmannian, and then asks where that point lies.',
    '# A few images and a rule',
    `A frame here is ${width} by ${height} pixels, so it is a vector of ${(width * height).toLocaleString('en-US')} numbers. But the frames are much alike. Once their average is taken away, each is nearly a mix of a few fixed images, the [appearance modes]. These are the clip’s principal components, and they are the columns of a matrix $C$.`,
    'The amounts in the mix make a short vector $x_k$, the [state] at frame $k$. And each state follows from the one before by nearly the same matrix $A$, which least squares can find. The pair of $A$ and $C$ is a small model of the clip, called a linear dynamical system.',
    {
      Draw: Modes,
      caption: `A simulated highway and its model with ${STATES} states. Change the speed, and watch both the stripes and the eigenvalues of $A$.`,
    },
    'The modes come in pairs of stripes, one shifted a little from the other like a sine and a cosine. Cycling between the two makes the stripes travel. The eigenvalues of $A$ are complex, and their angles say how fast each pair cycles. So speed has left its mark on both matrices.',
    '# From a model to a subspace',
    'We cannot compare two clips by subtracting their matrices. The coordinates of the state are arbitrary: reorder or mix the modes, adjust $A$ to match, and the model plays the same film. It is the old trouble of many names for one thing, and it has the old cure.',
    tex`Start the model from a state $x$, and it plays the frames $Cx$, $CAx$, $CA^2x$ and so on. Stack the first few into one tall vector, and that vector is $Ox$, where $O$ stacks $C$, $CA$, $CA^2$. This is the [observability matrix]. Its columns span *every short film that the model can play*. New coordinates for the state give a new basis, but the same span.`,
    `The simplest case is a pure tone, picked up by ${FILMS.sines.width} noisy channels. It needs only two states.`,
    {
      Draw: () => <Compare against={2} />,
      caption: 'Some channels of two simulated signals. Slide one frequency towards the other.',
    },
    'The distance falls steadily as the frequencies approach, until only noise is left. In fact, as the frequency of a clean tone rises, its subspace moves exactly along a geodesic.',
    '# Reading the covariate back',
    'So fit a geodesic to clips whose values are known. For a new clip, find the nearest point of that geodesic, and read off the value there. This is regression run backward: from a subspace to its covariate.',
    {
      Draw: Predict,
      caption:
        'A geodesic has been fitted to other signals. It is shown only this one’s channels, and names the frequency.',
    },
    'Real video is far less tidy. Two clips of the same road are nearly at right angles in most directions, and a geodesic explains little of that. Yet the few directions that do change with speed can be enough to predict it.',
    {
      Draw: () => <Compare against={7.3} challenge />,
      challenge: true,
      caption: 'A second signal is hidden. Find its frequency from the distance alone.',
    },
  ],
};
