import { strFromU8, strToU8, zipSync, type Zippable } from 'fflate';
import type { InputFile } from '../formats/reader';
import { unzip } from '../formats/zip';
import { InputError, within } from '../support/errors';
import { FORMAT_VERSION, parseSaved, type Saved } from './saved';

// A project is a zip of project.json and one file of little-endian numbers for each array that it refers to.

export function projectBytes(saved: Saved): Uint8Array {
  const entries: Zippable = {};
  const json = JSON.stringify(
    { format: 'grassmann-lab project', version: FORMAT_VERSION, ...saved },
    (_, value: unknown) => {
      if (!(value instanceof Float64Array || value instanceof Uint8Array)) return value;
      const array = `arrays/${Object.keys(entries).length}.${value instanceof Uint8Array ? 'u8' : 'f64'}`;
      entries[array] = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      return { array };
    },
  );
  // Coordinates hardly compress, and a fixed date makes the same project the same bytes.
  return zipSync({ 'project.json': strToU8(json), ...entries }, { level: 0, mtime: '2000-01-02' });
}

export function readProject(file: InputFile): Saved {
  return within(file.name, () => {
    const entries = new Map(
      unzip(file, () => true).map(({ name, bytes }) => [name.slice(file.name.length + 1), bytes]),
    );
    let saved: unknown;
    try {
      saved = JSON.parse(
        strFromU8(entries.get('project.json') ?? new Uint8Array()),
        (_, value: { array?: string } | null) => {
          const bytes = typeof value?.array === 'string' ? entries.get(value.array) : undefined;
          return !bytes
            ? value
            : value?.array?.endsWith('.u8')
              ? new Uint8Array(bytes)
              : new Float64Array(new Uint8Array(bytes).buffer);
        },
      );
    } catch {
      throw new InputError('it is damaged, or was not made by Grassmann Lab.');
    }
    return parseSaved(saved);
  });
}
