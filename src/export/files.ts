import { asDrawn, type Work } from '../document/document';
import { projectBytes } from '../document/project';
import { PROJECT_FILE, REPORT_FILE } from '../formats/names';
import { commandOf } from './command';
import { csvOf } from './csv';
import { figuresOf } from './figures';
import { GEOMORPH_TABLE, geomorphCsv, geomorphScript } from './geomorph';
import { modelJson } from './model';
import { alignedCsv, residualShapesCsv, scoresCsv } from './morphometrics';
import { reportHtml } from './report';
import type { Results } from './results';
import { pairRows, tablesOf, termRows } from './summary';
import {
  landmarksCsv,
  landmarkTestsCsv,
  measuresCsv,
  shapesCsv,
  shapesTps,
  specimensCsv,
  synthesized,
} from './tables';

export const PROJECT_TITLE = 'Project: data and settings';

export interface ExportFile {
  name: string;
  title: string;
  kind: 'document' | 'figure' | 'table';
  content: () => string | Uint8Array;
}

/** Everything that can be taken away from results. The app offers these, and `--out` writes them all. */
export function filesOf(computed: Results, work: Work, page: Document): ExportFile[] {
  const { drawing } = work.document;
  const dataset = asDrawn(computed.request.dataset, drawing);
  const request = { ...computed.request, dataset };
  const results = { ...computed, request };
  const { groupMeans, landmarkTest, fit, reduce } = results;
  const { pose } = fit ?? reduce ?? {};
  const figures = figuresOf(results, drawing, page);
  const table = (name: string, title: string, content: () => string): ExportFile => ({
    name,
    title,
    kind: 'table',
    content,
  });
  const studies = (['comparison', 'classification', 'sequence', 'prediction'] as const).filter(
    (name) => results[name],
  );
  const files: (ExportFile | false | undefined)[] = [
    {
      name: REPORT_FILE,
      title: 'Report, with methods',
      kind: 'document',
      content: () => reportHtml(results, figures, commandOf(request, work)),
    },
    {
      name: PROJECT_FILE,
      title: PROJECT_TITLE,
      kind: 'document',
      content: () => projectBytes(work),
    },
    // A model of clips is in coordinates of the clips' own span, and means nothing without them.
    !dataset.clips && {
      name: 'model.json',
      title: 'Fitted model',
      kind: 'document',
      content: () => modelJson(results),
    },
    ...figures.map(({ name, title, svg }): ExportFile => ({
      name: `${name}.svg`,
      title,
      kind: 'figure',
      content: svg,
    })),
    table('specimens.csv', 'Each specimen’s results', () => specimensCsv(results)),
    pose && table('aligned.csv', 'Aligned coordinates and sizes', () => alignedCsv(results)),
    (pose ?? reduce) &&
      table('scores.csv', reduce ? 'Scores' : 'Principal component scores', () => scoresCsv(results)),
    fit?.pose && table('residual-shapes.csv', 'Residual shapes', () => residualShapesCsv(request, fit)),
    fit &&
      !dataset.clips &&
      dataset.dimensions <= 3 &&
      table('synthesized.csv', 'Synthesized along the curve', () =>
        shapesCsv(dataset, [fit.by], synthesized(request, fit)),
      ),
    fit?.pose &&
      table('synthesized.tps', 'The same, for tpsDig and geomorph', () =>
        shapesTps(dataset, synthesized(request, fit)),
      ),
    (dataset.landmarkNames ?? dataset.landmarkNumbers) &&
      table('landmarks.csv', 'The landmarks’ numbers and names', () => landmarksCsv(dataset)),
    fit?.pose && table('measures.csv', 'Measures along the curve', () => measuresCsv(request, fit)),
    fit?.pose && table(GEOMORPH_TABLE, 'Landmarks and covariates, for R', () => geomorphCsv(request)),
    fit?.pose && {
      name: 'geomorph.R',
      title: 'Script that repeats the model in geomorph',
      kind: 'document',
      content: () => geomorphScript(request, fit),
    },
    fit && table('terms.csv', 'The table of terms', () => csvOf(dataset, termRows(results, fit, String))),
    groupMeans?.at(0) &&
      table('pairs.csv', 'Group means, pair by pair', () => csvOf(dataset, pairRows(groupMeans, String))),
    landmarkTest &&
      table('landmark-tests.csv', 'Where the shape changes', () => landmarkTestsCsv(dataset, landmarkTest)),
    ...studies.map((name) =>
      table(`${name}.csv`, `The ${name} table`, () =>
        csvOf(dataset, tablesOf({ request, [name]: results[name] })[0]),
      ),
    ),
  ];
  return files.filter((file) => typeof file === 'object');
}
