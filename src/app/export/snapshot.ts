import { textSvg } from '../../figures/sheet';

const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'opacity',
  'font-size',
  'text-anchor',
];

/** A copy that needs no style sheet. */
function frozen(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll('*');
  svg.querySelectorAll('*').forEach((element, k) => {
    const style = getComputedStyle(element);
    for (const name of PAINT) copies[k].setAttribute(name, style.getPropertyValue(name));
  });
  return copy;
}

/** What the stage shows now, as SVG: its drawings as they are, WebGL and video as images, and its words. */
export function snapshotOf(stage: Element): { body: string; width: number; height: number } | undefined {
  const frame = stage.getBoundingClientRect();
  const boxOf = (element: Element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left - frame.left, y: top - frame.top, width, height };
  };
  const inSight = (selector: string) =>
    [...stage.querySelectorAll<HTMLElement>(selector)].filter((element) => {
      const { y, height } = boxOf(element);
      return y > -2 && y + height < frame.height + 2;
    });
  const drawings = inSight('.scene svg, .plot svg, .gallery svg, .film, .eigenvalues, canvas').map(
    (element) => {
      const drawing =
        element instanceof HTMLCanvasElement
          ? document.createElementNS('http://www.w3.org/2000/svg', 'image')
          : frozen(element as Element as SVGSVGElement);
      if (element instanceof HTMLCanvasElement) drawing.setAttribute('href', element.toDataURL());
      for (const [name, value] of Object.entries(boxOf(element))) drawing.setAttribute(name, String(value));
      return new XMLSerializer().serializeToString(drawing);
    },
  );
  const words = inSight(
    '.headline > *, figcaption, .gallery b, .readings dt, .readings dd, .badge.caution',
  ).flatMap((element) => {
    const { x, y, width, height } = boxOf(element);
    const { color: fill, fontSize } = getComputedStyle(element);
    const lines = element.innerText.split('\n');
    return lines.map((line, k) =>
      textSvg(line, x + width / 2, y + (height * (k + 0.75)) / lines.length, {
        fill,
        fontSize,
        textAnchor: 'middle',
      }),
    );
  });
  return drawings.length > 0
    ? {
        body: [...drawings, ...words].join(''),
        width: Math.round(frame.width),
        height: Math.round(frame.height),
      }
    : undefined;
}
