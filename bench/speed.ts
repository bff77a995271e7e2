// Times the product beside its peers, on the same files and in one run.
import { median } from 'd3-array';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fit } from '../src/analysis/fitting/fit';
import { reduce } from '../src/analysis/fitting/reduce';
import { fitterFor, regressionData } from '../src/analysis/fitting/regression';
import type { Settings } from '../src/analysis/settings/settings';
import { aligned } from '../src/cli/terminal';
import { readDataset } from '../src/formats/read';
import { formatNumber, formatInteger } from '../src/support/words';
import { settingsOf } from './inputs';

const BASELINE = '../shared/reference/baseline.py';
const OUTLINES = '../shared/data/corpus-callosum/oasis32.csv';
const PERMUTATIONS: Record<string, number> = { lines: 10_000, callosum: 10_000, cohort: 1000 };

interface Peer {
  case: string;
  sse: number;
  numpyMs: number;
  geomstatsMs?: number;
  geomstatsSse?: number;
}

/** As the peer is timed: the median of at least five runs over at least a second. */
function medianMs(job: () => unknown): number {
  const times: number[] = [];
  for (const end = performance.now() + 1000; times.length < 5 || performance.now() < end;) {
    const start = performance.now();
    job();
    times.push(performance.now() - start);
  }
  return median(times) ?? NaN;
}

const read = (...paths: string[]) => readDataset(paths.map((name) => ({ name, bytes: readFileSync(name) })));
const ratio = (theirs: number, ours: number) =>
  `${theirs / ours > 1000 ? formatInteger(Math.round(theirs / ours / 100) * 100) : formatNumber(theirs / ours, 2)}×`;

function runPeers(folder: string): Peer[] {
  // Where these are set, they hold OpenBLAS to a slower kernel than it would choose.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const env = {
    ...inherited,
    OMP_NUM_THREADS: '1',
    GEOMSTATS_BACKEND: 'autograd',
    PYTHONDONTWRITEBYTECODE: '1',
  };
  const peers = existsSync(BASELINE)
    ? spawnSync(process.env.PYTHON ?? 'python3', [BASELINE, folder], { env, encoding: 'utf8' })
    : undefined;
  if (peers?.status === 0)
    return peers.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as Peer);
  console.log(`Skipped the comparison: it needs ${BASELINE}, and NumPy in the Python that PYTHON names.`);
  return [];
}

async function compare(peer: Peer, folder: string): Promise<string[][]> {
  const files = ['npy', 'csv'].map((ending) => join(folder, `${peer.case}.${ending}`));
  const request = { dataset: await read(...files), settings: settingsOf({ by: 'r' }) };
  const { sse, n, p, ids } = fit(request);
  if (Math.abs(sse / peer.sse - 1) > 1e-6)
    throw new Error(`${peer.case}: SSE ${sse}, where NumPy has ${peer.sse}.`);
  const trend = regressionData(request);
  const ms = medianMs(() => fitterFor(trend, request.settings)());
  const geomstats = peer.geomstatsMs
    ? `${ratio(peer.geomstatsMs, ms)} (${formatNumber(peer.geomstatsMs / 1000, 2)} s; its SSE is ${((peer.geomstatsSse ?? NaN) / sse).toFixed(4)} of ours)`
    : 'skipped';
  const size = `${formatInteger(ids.length)} in G(${p},${n})`;
  const rows = [
    [
      `One fit, ${size}`,
      `${formatNumber(ms)} ms`,
      `${ratio(peer.numpyMs, ms)} (${formatNumber(peer.numpyMs)} ms)`,
      geomstats,
    ],
  ];

  const count = PERMUTATIONS[peer.case];
  if (count) {
    const words = ['dist/cli/main.js', 'fit', ...files, '--by', 'r', '--permutations', String(count)];
    const total = medianMs(() => execFileSync(process.execPath, words));
    rows.push([
      `${formatInteger(count)} permutations, ${size}, whole command`,
      `${formatNumber(total)} ms`,
      ratio(count * peer.numpyMs, total),
      '',
    ]);
  }
  return rows;
}

async function reductions(file: string, name: string, base: Partial<Settings>): Promise<string[][]> {
  const loaded = await read(file);
  // The simulation has no classes of its own.
  const dataset = {
    ...loaded,
    covariates: [...loaded.covariates, { name: 'turn', text: loaded.ids.map((_, i) => String(i % 3)) }],
  };
  const variants: Record<string, Partial<Settings>> = {
    'closed form': {},
    'geodesic distance': { distance: 'geodesic' },
    offset: { offset: true },
    'offset, geodesic distance': { offset: true, distance: 'geodesic' },
    supervised: { supervised: true },
    PGA: { method: 'pga' },
    ...(base.space === 'kendall' && { PNSS: { method: 'pnss' } }),
  };
  return Object.entries(variants).map(([variant, own]) => {
    const times = [0, 1, 2, 3, 4].map(
      () => reduce({ dataset, settings: settingsOf({ ...base, ...own }) }).fitMs,
    );
    return [
      `${name}, ${variant}`,
      `${formatNumber(median(times) ?? NaN, 2)} ms`,
      `${formatNumber(times[0], 2)} ms`,
    ];
  });
}

const folder = mkdtempSync(join(tmpdir(), 'grassmann-bench-'));
try {
  const rows = [];
  for (const peer of runPeers(folder)) rows.push(...(await compare(peer, folder)));
  if (rows.length > 0)
    console.log(aligned([['Work', 'Grassmann Lab', 'Against NumPy', 'Against geomstats'], ...rows]));
} finally {
  rmSync(folder, { recursive: true });
}

const age = { labels: 'age', bins: 3 };
console.log(
  `\n${aligned([
    ['Reduction', 'Median of five', 'First'],
    ...(await reductions('test/expected/poster-table-1.csv', '50 in G(2,30) to G(2,7)', {
      space: 'subspace',
      to: 7,
      labels: 'turn',
    })),
    ...(existsSync(OUTLINES)
      ? await reductions(OUTLINES, '32 Kendall outlines to G(1,ℂ¹¹)', { space: 'kendall', to: 11, ...age })
      : []),
    ...(existsSync(OUTLINES)
      ? await reductions(OUTLINES, '32 affine outlines to G(2,7)', { space: 'affine', to: 7, ...age })
      : []),
  ])}`,
);
