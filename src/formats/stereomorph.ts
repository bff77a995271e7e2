import { InputError, within } from '../support/errors';
import { coordinateIn, millimetresIn } from './coordinates';
import { numberIn } from './numbers';
import { linesOf, stemOf, type Line, type Reader } from './reader';

interface Element {
  attributes: string;
  /** What stands between the tags, on their line or on the lines between. */
  value: string;
  lines: Line[];
}

/** The elements directly inside <shapes>. It looks like XML, but its attributes have no quotes. */
function elementsOf(lines: Line[]): Map<string, Element> {
  const elements = new Map<string, Element>();
  let open: { name: string; lines: Line[] } | undefined;
  for (const line of lines) {
    if (open && line.text === `</${open.name}>`) open = undefined;
    else if (open) open.lines.push(line);
    else {
      const [, name, attributes, value, closed] = /^<([\w.]+)([^>]*)>([^<]*)(<\/)?/.exec(line.text) ?? [];
      if (!name || name === 'shapes') continue;
      const element: Element = { attributes, value: value.trim(), lines: [] };
      elements.set(name, element);
      if (!closed) open = { name, lines: element.lines };
    }
  }
  if (open) throw new InputError(`it is cut short: <${open.name}> is never closed.`);
  return elements;
}

/** A matrix with a landmark in each row. Tabs separate its cells, so a name may have spaces. */
function landmarksOf({ attributes, lines }: Element) {
  const attribute = (name: string) => new RegExp(`\\b${name}=(\\S+)`).exec(attributes)?.[1];
  if (attribute('type') !== 'matrix')
    throw new InputError('it holds several views of one specimen. Reconstruct them in StereoMorph first.');
  const named = attribute('rownames') === 'TRUE';
  const rows = lines.slice(attribute('colnames') === 'TRUE' ? 1 : 0);
  if (rows.length !== Number(attribute('nrow') ?? rows.length))
    throw new InputError(`it declares ${attribute('nrow')} landmarks but has ${rows.length}.`);
  const cells = rows.map(({ text }) => text.split(text.includes('\t') ? /\s*\t\s*/ : /\s+/));
  const labels = named ? cells.map((row) => row.shift() ?? '') : undefined;
  const dimensions = Number(attribute('ncol') ?? cells.at(0)?.length ?? 2);
  if (dimensions !== 2 && dimensions !== 3)
    throw new InputError(`its landmarks have ${dimensions} coordinates, and must have 2 or 3.`);
  const coordinates = cells.flatMap((row, k) =>
    within(`line ${rows[k].number}`, () => {
      if (row.length !== dimensions)
        throw new InputError(`it has ${row.length} values, where a landmark has ${dimensions}.`);
      return row.map((cell) => coordinateIn(cell, '.'));
    }),
  );
  return { dimensions, labels, coordinates: Float64Array.from(coordinates) };
}

/**
 * A shapes file of the R package StereoMorph, which holds one specimen. Pixels are preferred to `landmarks.scaled`,
 * whose y is negated, so that specimens with and without a ruler are never each other's mirror images.
 */
export const stereomorph: Reader = {
  extensions: [],
  signature: /^\s*<shapes[\s>]/,
  read(file) {
    const elements = elementsOf(linesOf(file));
    const source = ['landmarks', 'landmarks.pixel', 'landmarks.scaled'].find((name) => elements.has(name));
    const { dimensions, ...landmarks } = landmarksOf(
      elements.get(source ?? '') ?? { attributes: 'type=matrix', value: '', lines: [] },
    );
    const inPixels = source === 'landmarks.pixel';
    const unit = millimetresIn(elements.get('scaling.units')?.value ?? '') ?? 1;
    const scale = inPixels ? (numberIn(elements.get('scaling')?.value ?? '', '.') ?? NaN) * unit : unit;
    const hasCurves = [...elements].some(
      ([name, { lines }]) => name.startsWith('curves') && lines.length > 0,
    );
    return {
      file: file.name,
      kind: 'landmarks',
      dimensions,
      specimens: [{ id: stemOf(file.name), ...landmarks, scale: scale > 0 ? scale : undefined }],
      yDown: inPixels,
      skipped: hasCurves
        ? [{ what: 'its curves', reason: 'their points do not correspond between specimens' }]
        : undefined,
    };
  },
};
