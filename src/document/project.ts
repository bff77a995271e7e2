import { strFromU8, strToU8, zipSync, type Zippable } from 'fflate';
import { exportedProject, isProject, isZip } from '../formats/names';
import type { InputFile } from '../formats/reader';
import { namesIn, unzip } from '../formats/zip';
import { InputError, within } from '../support/errors';
import type { Work } from './document';
import { FORMAT_VERSION, parseWork } from './versions';

// A project is a zip of project.json and one file of little-endian numbers for each array that it refers to.

/** The work without what means something only in this browser or on this machine: its keys, and its files' paths. */
function portable({ document, dataset, placed }: Work): Work {
  const { source } = document;
  return {
    document: {
      ...document,
      source: source.kind === 'own' ? { ...source, key: '', data: '' } : source,
      placed: placed && '',
    },
    dataset: { ...dataset, paths: undefined },
    placed: placed && { ...placed, paths: undefined },
  };
}

export function projectBytes(work: Work): Uint8Array {
  const entries: Zippable = {};
  const json = JSON.stringify(
    { format: 'grassmann-lab project', version: FORMAT_VERSION, ...portable(work) },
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

export function readProject(file: InputFile): Work {
  return within(file.name, () => {
    const entries = new Map(
      unzip(file, () => true, 'megabytes in a project').map(({ name, bytes }) => [
        name.slice(file.name.length + 1),
        bytes,
      ]),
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
    return portable(parseWork(saved));
  });
}

/** The project that a file is, or that it holds if it is a zip of exports. */
export function projectIn(file: InputFile): InputFile | undefined {
  if (isProject(file.name)) return file;
  if (!isZip(file.name)) return undefined;
  return within(file.name, () => {
    const project = exportedProject(namesIn(file.bytes));
    return unzip(file, (name) => name === project, 'megabytes in a project').at(0);
  });
}
