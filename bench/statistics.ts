// Prints the tables of docs/methods.md. `npm run bench:statistics -- 200 coverage` runs fewer data sets, or one table.
import { cross } from 'd3-array';
import { average } from '../src/support/numbers';
import { coverage, NULLS, plantedVelocities, rejected, TESTS } from './calibration';

const [trials, only] = [Number(process.argv[2] ?? 1000), process.argv[3]];
const DIMENSIONS = [1, 2, 120];

const percent = (share: number) => (100 * share).toFixed(1);
const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);

function table(name: string, title: string, header: (string | number)[], fill: () => void): void {
  if (only !== undefined && only !== name) return;
  console.log(`\n${title}, in percent of ${trials} data sets\n`);
  row(...header);
  row(...header.map(() => '---'));
  fill();
}

table('nulls', 'p ≤ 0.05 with no effect, by dimension', ['Design', 'Test', ...DIMENSIONS], () => {
  for (const scenario of NULLS) {
    for (const test of scenario.tests ?? (['term', 'landmarks'] as const))
      row(
        scenario.name,
        test,
        ...DIMENSIONS.map((size) => percent(rejected(scenario, TESTS[test], size, trials))),
      );
  }
});

// For each dimension, in units of the noise. They are near the limit of what can be found, where a loss of power shows.
const DIFFERENCES = [3.8, 4.2, 8.6];

table('power', 'Different velocities found, by dimension', ['Means apart, in radians', ...DIMENSIONS], () => {
  for (const apart of [0, 15, 50]) {
    const found = (size: number, k: number) =>
      rejected(
        { rows: plantedVelocities(DIFFERENCES[k], apart), choices: { groups: 'group' } },
        TESTS.velocities,
        size,
        trials,
      );
    row(apart / 100, ...DIMENSIONS.map(found).map(percent));
  }
});

const SPEEDS = [0, 0.5, 1.5, 4, 12];
const NOISES = [
  { name: '1', dimensions: 1, decay: 0, axis: 0 },
  { name: '2', dimensions: 2, decay: 0, axis: 0 },
  { name: '120', dimensions: 120, decay: 0, axis: 0 },
  { name: '120, falling; trend in the noisiest', dimensions: 120, decay: 1, axis: 0 },
  { name: '120, falling; trend in a quiet one', dimensions: 120, decay: 1, axis: 60 },
];

table(
  'coverage',
  'The speed’s interval holds the truth, by speed',
  ['Specimens', 'Dimensions', ...SPEEDS],
  () => {
    const cells = cross([20, 60], NOISES).flatMap(([count, noise]) => {
      const shares = SPEEDS.map((speed) => coverage({ ...noise, count, speed }, trials));
      row(count, noise.name, ...shares.map(percent));
      return shares;
    });
    console.log(`\nLeast ${percent(Math.min(...cells))}, mean ${percent(average(cells))}`);
  },
);
