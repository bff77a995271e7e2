import type { Entry } from '../analysis/studies/poster';
import { degrees, inPercent } from '../support/words';
import type { RunStudy } from './studies';
import { aligned, type Report } from './terminal';

const published = (value: number | null | undefined): string => value?.toFixed(1) ?? '';

const table = (title: string, entries: Entry[]): string =>
  `${title}\n${aligned([
    [
      'Method',
      entries[0].noise === undefined ? 'Dimension' : 'Noise',
      'R² %',
      'Variance ratio %',
      entries[0].published ? 'Poster' : '',
    ],
    ...entries.map((entry) => [
      entry.method,
      entry.noise === undefined ? String(entry.dimension) : degrees(entry.noise, 0),
      inPercent(entry.r2),
      inPercent(entry.varianceRatio),
      published(entry.published),
    ]),
  ])}`;

export async function posterReport(run: RunStudy, withShapes: boolean): Promise<Report> {
  const simulated = await run('posterSimulations');
  const shapes = withShapes ? await run('posterShapes') : undefined;
  const classifiers = shapes?.table3?.map((row) => [
    row.method,
    inPercent(row.accuracy),
    published(row.published[0]),
    inPercent(row.varianceRatio),
    published(row.published[1]),
  ]);
  return {
    json: { ...simulated, ...shapes, warnings: [] },
    paragraphs: [
      table('Figure 2: simulated lines of G(1,10), reduced to G(1,3)', simulated.figure2),
      table('Table 1: simulated planes of G(2,30)', simulated.table1),
      table('Figure 3: simulated planes of G(2,10), reduced to two dimensions', simulated.figure3),
      shapes ? table('Table 2: the files’ Kendall shapes, by complex dimension', shapes.table2) : '',
      classifiers
        ? `Table 3: nearest neighbour at complex dimension ${shapes?.dimension}; chance is ${inPercent(shapes?.chance)}%\n` +
          aligned([['Reduction', 'Accuracy %', 'Poster', 'Variance ratio %', 'Poster'], ...classifiers])
        : '',
    ],
  };
}
