import { InputError } from '../../support/errors';

// An MP4 or MOV file is a tree of boxes, each a size and a four-letter type. A trimmed one keeps all its frames, and
// its edit list says which to show. The decoder applies the start of the first edit, but not its end.

async function boxesIn(parent: Blob | undefined, type: string): Promise<Blob[]> {
  const found: Blob[] = [];
  for (let at = 0; parent && at + 8 <= parent.size;) {
    const header = await parent.slice(at, at + 16).arrayBuffer();
    const view = new DataView(header);
    const isLong = view.getUint32(0) === 1 && header.byteLength === 16;
    const size = isLong ? Number(view.getBigUint64(8)) : view.getUint32(0) || parent.size - at;
    if (size < 8) break;
    if (new TextDecoder().decode(header.slice(4, 8)) === type)
      found.push(parent.slice(at + (isLong ? 16 : 8), at + size));
    at += size;
  }
  return found;
}

/** A header box's field after its two dates, which are twice as long in version 1: a timescale, or a track's ID. */
async function afterDates([box]: Blob[]): Promise<number> {
  const view = new DataView(await box.arrayBuffer());
  return view.getUint32(view.getUint8(0) === 1 ? 20 : 12);
}

/** When a track's edit list stops showing it, in seconds; infinity if it does not say. */
export async function editedEnd(file: Blob, trackId: number, advice: string): Promise<number> {
  const [movie] = await boxesIn(file, 'moov');
  for (const track of await boxesIn(movie, 'trak')) {
    const list = (await boxesIn((await boxesIn(track, 'edts')).at(0), 'elst')).at(0);
    if (!list || (await afterDates(await boxesIn(track, 'tkhd'))) !== trackId) continue;
    const view = new DataView(await list.arrayBuffer());
    const width = view.getUint8(0) === 1 ? 8 : 4;
    const field = (at: number) => (width === 8 ? Number(view.getBigInt64(at)) : view.getInt32(at));
    const edits = [];
    for (let at = 8; at + 2 * width + 4 <= view.byteLength; at += 2 * width + 4)
      edits.push({
        duration: field(at),
        start: field(at + width),
        speed: view.getInt32(at + 2 * width) / 2 ** 16,
      });
    // An edit that starts at −1 shows nothing.
    const shown = edits.filter(({ start }) => start !== -1);
    if (shown.length > 1 || shown.some(({ speed }) => speed !== 1))
      throw new InputError(`it is edited to play in several pieces, or at another speed. ${advice}`);
    if (shown.length === 0 || shown[0].duration <= 0) break;
    const end = edits.slice(0, edits.indexOf(shown[0]) + 1).reduce((sum, { duration }) => sum + duration, 0);
    return end / (await afterDates(await boxesIn(movie, 'mvhd')));
  }
  return Infinity;
}
