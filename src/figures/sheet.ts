import { linspace } from '../support/numbers';
import { formatTrimmed } from '../support/words';
import type { LegendSpec } from './colouring';
import { lineStyle, type Inks } from './inks';
import type { Size, Stroke } from './viewport';

/** Text as text, in SVG or HTML. XML has no way to write most control characters. */
export const escaped = (text: string): string =>
  text
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/(?![\t\n])\p{Cc}|\p{Cs}|[\uFFFE\uFFFF]/gu, '�');

const attributes = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) =>
        ` ${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}="${escaped(String(value))}"`,
    )
    .join('');

export function strokesSvg(strokes: Stroke[]): string {
  const clip = strokes.find((stroke) => stroke.clip)?.clip;
  const paths = strokes.map(
    ({ clip: isClipped, className: _name, fill = 'none', ...stroke }) =>
      `<path${attributes({ ...stroke, fill, clipPath: isClipped && 'url(#edge)' })}/>`,
  );
  return `${clip ? `<clipPath id="edge"><path d="${clip}"/></clipPath>` : ''}<g stroke-linecap="round" stroke-linejoin="round">${paths.join('')}</g>`;
}

export const textSvg = (text: string, x: number, y: number, rest: Record<string, string | number>): string =>
  `<text${attributes({ x, y, ...rest })}>${escaped(text)}</text>`;

export interface Sheet extends Size {
  title: string;
  /** Such as "simulated", or a credit. */
  note: string;
  /** SVG that fills the size. */
  body: string;
  key?: LegendSpec | undefined;
  /** The names of a plot's lines. */
  lines?: string[] | undefined;
  inks: Inks;
}

const MARGIN = 24;

/** The legend's items, wrapped into rows. Text is taken to be 7.2 pixels a letter. */
function legendOf({ key, lines = [], inks, width }: Sheet): { svg: string; rows: number } {
  const word = (text: string, before = 0, mark = '') => ({
    width: before + 7.2 * text.length + 14,
    svg: mark + textSvg(text, before, 4, { fill: inks.soft }),
  });
  const ramp = (at: LegendSpec['at']) => ({
    width: 132,
    svg: linspace(0, 1, 30)
      .map((share, k) => `<rect x="${4 * k - 2}" y="-6" width="4.5" height="12" fill="${at(share)}"/>`)
      .join(''),
  });
  const items = [
    ...(key?.title ? [word(key.title)] : []),
    ...(key?.range
      ? [word(formatTrimmed(key.range[0], 4)), ramp(key.at), word(formatTrimmed(key.range[1], 4))]
      : []),
    ...(key?.categories ?? [])
      .slice(0, 30)
      .map(({ name, colour }) => word(name, 16, `<circle cx="5" r="5" fill="${colour}"/>`)),
    ...(lines.length > 1
      ? lines.map((name, k) =>
          word(name, 30, `<path d="M0 0h24" stroke-width="2.5"${attributes(lineStyle(inks, k))}/>`),
        )
      : []),
  ];
  let [x, row] = [MARGIN, 0];
  const placed = items.map((item) => {
    if (x > MARGIN && x + item.width > width) [x, row] = [MARGIN, row + 1];
    return `<g transform="translate(${(x += item.width) - item.width} ${22 * row})">${item.svg}</g>`;
  });
  return { svg: placed.join(''), rows: items.length > 0 ? row + 1 : 0 };
}

/** A figure that stands alone: its title above, and its legend and note below. */
export function sheetSvg(sheet: Sheet): string {
  const { title, note, body, inks, width } = sheet;
  const legend = legendOf(sheet);
  const notes =
    note.match(new RegExp(`\\S.{0,${Math.floor((width - 2 * MARGIN) / 6.4)}}(?=\\s|$)`, 'g')) ?? [];
  const foot = 48 + sheet.height + 16;
  const height = Math.ceil(foot + 22 * legend.rows + 17 * notes.length + 8);
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Inter, Helvetica, Arial, sans-serif" font-size="13">` +
    `<title>${escaped(title)}</title><rect width="${width}" height="${height}" fill="${inks.ground}"/>` +
    textSvg(title, MARGIN, 32, {
      fontSize: Math.min(17, (1.85 * (width - 2 * MARGIN)) / title.length),
      fontWeight: 600,
      fill: inks.ink,
    }) +
    `<g transform="translate(0 48)">${body}</g><g transform="translate(0 ${foot})">${legend.svg}</g>` +
    notes
      .map((line, k) =>
        textSvg(line, MARGIN, foot + 22 * legend.rows + 17 * k + 4, { fontSize: 12, fill: inks.soft }),
      )
      .join('') +
    '</svg>'
  );
}
