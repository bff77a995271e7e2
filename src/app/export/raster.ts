/** An SVG figure on a canvas, at so many pixels for each of its own. Sides are even, as video encoders need. */
export async function painted(
  svg: string,
  scale: number,
  canvas = document.createElement('canvas'),
): Promise<HTMLCanvasElement> {
  const url = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  try {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    const [width, height] = [image.width, image.height].map((side) => 2 * Math.round((scale * side) / 2));
    Object.assign(canvas, { width, height }).getContext('2d')?.drawImage(image, 0, 0, width, height);
    return canvas;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** 2,700 pixels across a figure: over 300 dots an inch at the width of a page. */
const PNG_SCALE = 3;

export async function pngOf(svg: string): Promise<Blob> {
  const canvas = await painted(svg, PNG_SCALE);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error('The picture is too large for this browser.')),
    ),
  );
}

export function save(name: string, content: Blob | string | Uint8Array): void {
  const url = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
