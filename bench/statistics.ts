import { likelySubject } from '../src/screening/subjects';
import { seeded } from '../src/support/random';
import { coverage, falsePositives } from './calibration';
import { designed, DESIGNS, shareTaken } from './subjects';

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

console.log('Share of 2,000 data sets with no trend that give p ≤ 0.05, at 199 shuffles');
console.log(`  one visit each                      ${percent(falsePositives(1, 2000, 199))}`);
console.log(`  three visits, subject named         ${percent(falsePositives(3, 2000, 199))}`);
console.log(`  three visits, taken as independent  ${percent(falsePositives(3, 2000, 199, null))}`);

const { r2, speed, band } = coverage(400, 500);
console.log(`Coverage in 400 data sets of 32 samples in G(2,64), mean R² ${r2.toFixed(2)}, at 500 resamples`);
console.log(`  95% interval for the speed          ${percent(speed)}`);
console.log(`  95% band, at each place             ${percent(band)}`);
console.log(`  the interval, with no trend at all  ${percent(coverage(400, 500, 0).speed)}`);

console.log('Share of 500 data sets in which a column is taken as the subject');
for (const [name, design] of Object.entries(DESIGNS))
  console.log(`  ${name.padEnd(50)}${percent(shareTaken(design, 500))}`);

const large = designed(seeded(1), { name: 'q', levels: 5000, each: 4, share: 0.5 });
const started = performance.now();
const found = likelySubject(large)?.name;
console.log(
  `Finding subject ${found} among 20,000 specimens takes ${(performance.now() - started).toFixed(0)} ms`,
);
