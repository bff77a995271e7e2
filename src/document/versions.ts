import * as z from 'zod/mini';
import { InputError } from '../support/errors';
import { parseDataset } from './dataset';
import { parseDocument, type LabDocument, type Work } from './document';
import { migrateLink, migrateWork } from './format1';

/** Of project files, links and work kept in the browser. A change to any of them needs a new one, and a migration. */
export const FORMAT_VERSION = 2;

/** The format of something stored. What a later release wrote is refused before any of it is read. */
function versionOf(stored: unknown): number {
  const version = z.safeParse(z.object({ version: z.int() }), stored).data?.version;
  if (version === undefined) throw new InputError('it is damaged, or was not made by Grassmann Lab.');
  if (version > FORMAT_VERSION)
    throw new InputError(
      `it was made by a newer Grassmann Lab (format ${version}; this one reads up to ${FORMAT_VERSION}). Update to open it.`,
    );
  return version;
}

export const documentOfLink = (stored: unknown): LabDocument =>
  parseDocument(versionOf(stored) === 1 ? migrateLink(stored) : stored);

/** A project, or an entry of the browser's library under its key, checked whole: it is all there or refused. */
export function parseWork(stored: unknown, key = ''): Work {
  const current = (versionOf(stored) === 1 ? migrateWork(stored, key) : stored) as Record<
    keyof Work,
    unknown
  >;
  const dataset = parseDataset(current.dataset);
  const placed = current.placed === undefined ? undefined : parseDataset(current.placed);
  if (!dataset || (current.placed !== undefined && !placed))
    throw new InputError('it is damaged: its data is not consistent.');
  return { document: parseDocument(current.document), dataset, placed };
}
