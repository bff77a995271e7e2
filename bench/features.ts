// Times every feature as a whole command, at a small size, a large one, and ten times that in each direction.
import { range } from 'd3-array';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { aligned } from '../src/cli/terminal';
import { keysOf } from '../src/support/tables';
import { formatNumber, formatInteger } from '../src/support/words';
import { clipsFile, outlines, WRITERS, written } from './inputs';

const TRAFFIC = '../shared/data/traffic';
const PATIENCE_S = 300;
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>process.stderr.write("\\n"+process.resourceUsage().maxRSS))';

/** Specimens and landmarks. */
const SIZES = [
  [45, 30],
  [1500, 90],
  [15_000, 90],
  [1500, 900],
];

/** Clips, and the side of a frame. */
const CLIP_SIZES = [
  [12, 20],
  [40, 40],
  [40, 126],
];

const JOBS = [
  'fit --by age',
  'fit --by age --space kendall',
  'fit --by age --solver shooting',
  ...['pairwise', 'ransac', 'piecewise', 'continuous', 'warped'].map(
    (model) => `fit --by age --model ${model}`,
  ),
  'fit --by age --folds 10',
  'fit --by age --permutations 200',
  'fit --by age --bootstrap 200',
  'fit --by age --groups sex --permutations 200',
  'fit --by age --out',
  'reduce --to 6',
  'reduce --to 6 --distance geodesic',
  'reduce --to 6 --offset',
  'reduce --to 6 --method pga',
  'reduce --to 6 --method pnss --space kendall',
  'reduce --to 6 --labels sex --folds 5',
  'reduce --to 6 --labels sex --supervised',
].map((job) => (job.includes('--space') ? job : job.replace(' ', ' --space affine ')));

const folder = mkdtempSync(join(tmpdir(), 'grassmann-bench-'));

function timed(job: string, ...files: string[]): string {
  const [command, ...options] = job.split(' ');
  if (options.at(-1) === '--out') options.push(join(folder, 'out'));
  const started = performance.now();
  const { status, stderr } = spawnSync(
    // A child's peak memory starts at its parent's, so a small program stands between.
    'timeout',
    [
      String(PATIENCE_S),
      process.execPath,
      '--import',
      REPORT_MEMORY,
      'dist/cli/main.js',
      command,
      ...files,
      ...options,
    ],
    { encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const seconds = (performance.now() - started) / 1000;
  if (status === 124) return `over ${PATIENCE_S} s`;
  if (status !== 0) throw new Error(`${job}: ${stderr}`);
  return `${formatNumber(seconds, 2)} s, ${formatInteger(Math.round(Number(stderr.split('\n').at(-1)) / 1024))} MB`;
}

/** Words on the command line choose the rows that hold any of them. */
const isWanted = (job: string) =>
  process.argv.length < 3 || process.argv.slice(2).some((word) => job.includes(word));

try {
  const sets = SIZES.map(([count, landmarks]) => outlines(count, landmarks));
  const filesOf = (name: keyof typeof WRITERS) =>
    sets.map((set, k) => written(join(folder, `${k}-${name}`), WRITERS[name](set)));
  const wide = filesOf('wide.csv');
  const rows = [
    ...keysOf(WRITERS)
      .filter((name) => isWanted(`inspect ${name}`))
      .map((name) => [`inspect ${name}`, ...filesOf(name).map((file) => timed('inspect', file))]),
    ...JOBS.filter(isWanted).map((job) => [job, ...wide.map((file) => timed(job, file))]),
  ];
  console.log(
    aligned([
      ['Specimens × landmarks', ...SIZES.map((size) => size.map(formatInteger).join(' × '))],
      ...rows,
    ]),
  );

  const job = 'fit --by speed --space dynamics';
  if (isWanted(job)) {
    const times = CLIP_SIZES.map(([count, side]) =>
      timed(
        job,
        clipsFile(join(folder, 'clips.npy'), count, side),
        written(join(folder, 'speeds.csv'), ['speed', ...range(count).map(String)]),
      ),
    );
    const sizes = CLIP_SIZES.map(([count, side]) => `${count} × ${formatInteger(side ** 2)}`);
    console.log(
      `\n${aligned([
        ['Clips × pixels', ...sizes],
        [job, ...times],
      ])}`,
    );
  }
  if (existsSync(TRAFFIC) && isWanted('traffic')) {
    const validated = 'fit --by congestion --space dynamics --folds fold';
    console.log(`\n  The traffic clips, ${validated}   ${timed(validated, TRAFFIC)}`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
