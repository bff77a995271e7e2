import { PROJECT_FILE } from './command';
import { figuresOf, type Look } from './figures';
import { modelJson } from './model';
import type { Outcome } from './outcome';
import { projectBytes } from './project';
import { reportHtml } from './report';
import { tablesOf } from './summary';
import { measuresCsv, rowsCsv, shapesCsv, shapesTps, specimensCsv, synthesized } from './tables';

export interface ExportFile {
  name: string;
  title: string;
  kind: 'document' | 'figure' | 'table';
  content: () => string | Uint8Array;
}

/** Everything that can be taken away from an outcome. The app offers these, and `--out` writes them all. */
export function filesOf(outcome: Outcome, document: Document, look?: Look): ExportFile[] {
  const { request, fit } = outcome;
  const { dataset, settings } = request;
  const figures = figuresOf(outcome, document, look);
  const table = (name: string, title: string, content: () => string): ExportFile => ({
    name,
    title,
    kind: 'table',
    content,
  });
  const studies = (['comparison', 'classification', 'sequence', 'prediction'] as const).filter(
    (name) => outcome[name],
  );
  const files: (ExportFile | false | undefined)[] = [
    {
      name: 'report.html',
      title: 'Report, with methods',
      kind: 'document',
      content: () => reportHtml(outcome, figures),
    },
    {
      name: PROJECT_FILE,
      title: 'Project: data and settings',
      kind: 'document',
      content: () => projectBytes({ ...request, mode: fit ? 'fit' : 'reduce' }),
    },
    // A model of clips is in coordinates of the clips' own span, and means nothing without them.
    !dataset.clips && {
      name: 'model.json',
      title: 'Fitted model',
      kind: 'document',
      content: () => modelJson(outcome),
    },
    ...figures.map(({ name, title, svg }): ExportFile => ({
      name: `${name}.svg`,
      title,
      kind: 'figure',
      content: svg,
    })),
    table('specimens.csv', 'Each specimen’s results', () => specimensCsv(outcome)),
    fit &&
      !dataset.clips &&
      dataset.dimensions <= 3 &&
      table('synthesized.csv', 'Synthesized along the curve', () =>
        shapesCsv(dataset, [settings.by ?? ''], synthesized(request, fit)),
      ),
    fit?.pose &&
      table('synthesized.tps', 'The same, for tpsDig and geomorph', () =>
        shapesTps(dataset, synthesized(request, fit)),
      ),
    fit?.pose && table('measures.csv', 'Measures along the curve', () => measuresCsv(request, fit)),
    ...studies.map((name) =>
      table(`${name}.csv`, `The ${name} table`, () =>
        rowsCsv(dataset, tablesOf({ request, [name]: outcome[name] })[0]),
      ),
    ),
  ];
  return files.filter((file) => typeof file === 'object');
}
