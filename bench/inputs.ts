// Simulated files of any size, for timing.
import { range } from 'd3-array';
import { writeFileSync } from 'node:fs';
import { DEFAULT_SETTINGS, type Choices, type Settings } from '../src/analysis/settings/settings';
import { gaussian, seeded } from '../src/support/random';

export interface Outlines {
  ages: number[];
  /** Each specimen's landmarks, as text. */
  shapes: string[][][];
}

/** Wobbly closed outlines, which grow a third lobe with age. */
export function outlines(count: number, landmarks: number): Outlines {
  const random = seeded(count, landmarks);
  const noise = gaussian(random);
  const ages = range(count).map(() => Math.round(200 + 600 * random()) / 10);
  const shapes = ages.map((age) => {
    const waves = range(2, 12).map((order) => [order, (0.05 * noise()) / order, 7 * random()]);
    return range(landmarks).map((k) => {
      const angle = (2 * Math.PI * k) / landmarks;
      let radius = 1 + 0.003 * noise() + 0.002 * age * Math.cos(3 * angle);
      for (const [order, size, phase] of waves) radius += size * Math.cos(order * angle + phase);
      return [200 * radius * Math.cos(angle), 100 * radius * Math.sin(angle)].map((x) => x.toFixed(4));
    });
  });
  return { ages, shapes };
}

export const WRITERS = {
  'wide.csv': ({ ages, shapes }) => [
    `id,age,sex,${shapes[0].map((_, k) => `x${k + 1},y${k + 1}`).join()}`,
    ...shapes.map((shape, i) => `s${i},${ages[i]},${i % 2 ? 'f' : 'm'},${shape.join()}`),
  ],
  'long.csv': ({ shapes }) => [
    'id,landmark,x,y',
    ...shapes.map((shape, i) => shape.map((point, k) => `s${i},${k + 1},${point.join()}`).join('\n')),
  ],
  'shapes.tps': ({ shapes }) =>
    shapes.map(
      (shape, i) => `LM=${shape.length}\n${shape.map((point) => point.join(' ')).join('\n')}\nID=s${i}`,
    ),
  'shapes.nts': ({ shapes }) => [
    `1 ${shapes.length}L ${2 * shapes[0].length} 0 dim=2`,
    ...shapes.map((_, i) => `s${i}`),
    ...shapes.map((shape) => shape.flat().join(' ')),
  ],
} satisfies Record<string, (given: Outlines) => string[]>;

export function written(path: string, lines: string[]): string {
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}

/** A .npy of bytes: `count` clips of 50 frames, with stripes that drift faster in each. */
export function clipsFile(path: string, count: number, side: number): string {
  const random = seeded(count, side);
  const header = `{'descr': '|u1', 'fortran_order': False, 'shape': (${count}, 50, ${side}, ${side}), }`;
  const pixels = new Uint8Array(count * 50 * side * side).map((_, k) => {
    const [x, frame, clip] = [k % side, Math.floor(k / side ** 2) % 50, Math.floor(k / side ** 2 / 50)];
    const place = x / side - frame * (0.01 + (0.02 * clip) / count);
    let value = 120 + 8 * random();
    for (let order = 1; order <= 5; order++) value += 20 * Math.sin(2 * Math.PI * order * place);
    return value;
  });
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1');
  writeFileSync(path, Buffer.concat([start, pixels]));
  return path;
}

export const settingsOf = (choices: Choices): Settings => ({ ...DEFAULT_SETTINGS, ...choices });
