import { escaped } from '../figures/sheet';
import type { Figure } from './figures';
import { methodsOf, referencesIn } from './methods';
import { provenanceOf, warningsOf, type Results } from './results';
import { sentenceOf, summaryOf, tablesOf, type Rows } from './summary';

const STYLE = `
body { font: 17px/1.55 Georgia, serif; color: #1b1d23; max-width: 46rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.8rem; font-weight: 500; line-height: 1.25 }
h2, table, .source { font-family: Inter, Helvetica, Arial, sans-serif }
h2 { font-size: 1.05rem; margin-top: 2.5rem }
table { border-collapse: collapse; font-size: 0.85rem; margin: 1.2rem 0; width: 100% }
th, td { border-bottom: 1px solid #e4e4e1; padding: 0.35rem 1rem 0.35rem 0; text-align: left; vertical-align: top }
figure { margin: 1.5rem 0; break-inside: avoid }
figure > svg { width: 100%; height: auto }
pre { background: #f4f4f2; padding: 0.8rem; white-space: pre-wrap; font-size: 0.85rem }
.source { color: #5d6370; font-size: 0.85rem }
.warning { background: #fff5e0; padding: 0.5rem 0.8rem }`;

const tag = (name: string, text: string, attributes = ''): string =>
  `<${name}${attributes}>${escaped(text)}</${name}>`;

const table = (rows: Rows, headed: boolean): string =>
  `<table>${rows.map((row, k) => `<tr>${row.map((cell, j) => tag(j === 0 || (headed && k === 0) ? 'th' : 'td', cell)).join('')}</tr>`).join('')}</table>`;

/** One file with no scripts, which loads nothing else. */
export function reportHtml(results: Results, figures: Figure[], command: string): string {
  const { dataset } = results.request;
  const methods = methodsOf(results);
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    tag('title', `${dataset.name}: Grassmann Lab report`),
    `<style>${STYLE}</style><main>`,
    tag('h1', sentenceOf(results)),
    tag('p', provenanceOf(dataset), ' class="source"'),
    ...warningsOf(results).map((warning) => tag('p', warning, ' class="warning"')),
    table(summaryOf(results), false),
    ...tablesOf(results).map((rows) => table(rows, true)),
    ...figures.map((figure) => `<figure>${figure.svg()}</figure>`),
    tag('h2', 'Methods'),
    tag('p', methods),
    tag('h2', 'References'),
    `<ul>${referencesIn(methods)
      .map((reference) => tag('li', reference))
      .join('')}</ul>`,
    tag('h2', 'To repeat this'),
    tag('pre', command),
    '</main></html>\n',
  ].join('\n');
}
