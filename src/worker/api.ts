import { transfer } from 'comlink';
import { previewOf } from '../analysis/preview/preview';
import type { Mode } from '../analysis/samples/request';
import { ANALYSES, studyNamed, type StudyName } from '../analysis/settings/jobs';
import type { Settings } from '../analysis/settings/settings';
import { predictNew } from '../analysis/studies/prediction';
import { planStudy, type Plan } from '../analysis/studies/study';
import { systemOf } from '../analysis/studies/system';
import type { Dataset } from '../datasets/dataset';
import { projectIn, readProject } from '../document/project';
import type { ImportOptions } from '../formats/options';
import { readDataset, readFiles } from '../formats/read';
import type { InputFile } from '../formats/reader';
import type { Reading } from '../formats/reading';
import { REPAIR_OPTIONS } from '../screening/collection';
import { InputError } from '../support/errors';
import { silent, type Progress } from '../support/progress';
import './errors';

/** Names one run of a study, so that a worker prepares it once however many parts it is given. */
export interface StudyRun {
  id: number;
  name: StudyName;
  settings: Settings;
}

/** A file by its path inside any folder that was given. A blob goes to a worker without being copied. */
export interface Given {
  name: string;
  file: Blob;
  /** In place of the file's content: data that was read before, whose files are not at hand. */
  dataset?: Dataset | undefined;
}

const loaded = async ({ name, file, dataset }: Given): Promise<InputFile> => ({
  name,
  dataset,
  bytes: new Uint8Array(
    await file.arrayBuffer().catch(() => {
      throw new InputError(`${name}: it has changed or moved since it was chosen. Open it again.`);
    }),
  ),
});

const KEPT_STUDIES = 6;
const PROGRESS_MS = 100;

/** What a worker can be asked. It holds one data set, so that a change of settings does not send it again. */
export function createApi() {
  let dataset: Dataset;
  let listener = silent;
  let held:
    { files: InputFile[]; key: string; found: ReturnType<typeof readFiles>; reading: Reading } | undefined;
  const studies = new Map<number, Plan<unknown, unknown>>();

  function throttled(): Progress {
    let last = performance.now();
    return (label, share) => {
      if (performance.now() - last < PROGRESS_MS) return;
      last = performance.now();
      listener(label, share);
    };
  }

  function planOf({ id, name, settings }: StudyRun): Plan<unknown, unknown> {
    const study = studies.get(id) ?? planStudy(studyNamed(name), { dataset, settings });
    studies.set(id, study);
    if (studies.size > KEPT_STUDIES) studies.delete(Math.min(...studies.keys()));
    return study;
  }

  return {
    listen(progress: Progress) {
      listener = progress;
    },
    /** Large coordinates come as their first piece, and `fill` brings the rest. */
    hold(next: Dataset, length: number) {
      dataset = { ...next, coordinates: new Float64Array(length) };
      dataset.coordinates.set(next.coordinates);
      studies.clear();
    },
    fill: (piece: Float64Array, start: number) => dataset.coordinates.set(piece, start),
    /** New specimens, with the landmarks and repairs of the data set that is held. */
    readLike: async (files: Given[], options: ImportOptions) =>
      readDataset(await Promise.all(files.map(loaded)), { ...options, like: dataset }, throttled()),
    /** Without `files`, it previews the last ones again. Repairs alone do not need them read again. */
    async preview(options: ImportOptions, files?: Given[]) {
      const key = JSON.stringify(Object.entries(options).filter(([name]) => !(name in REPAIR_OPTIONS)));
      const inputs = files ? await Promise.all(files.map(loaded)) : (held?.files ?? []);
      if (files || held?.key !== key) {
        const reading: Reading = [];
        held = { files: inputs, key, reading, found: readFiles(inputs, options, throttled(), reading) };
      }
      const preview = await previewOf(held.found, options, held.reading);
      // Each preview packs coordinates of its own, so they can be handed over.
      const coordinates = preview.request?.dataset.coordinates;
      return transfer(preview, coordinates?.length ? [coordinates.buffer] : []);
    },
    /** The work in a project file or a zip of exports, if the file is either. */
    async project(file: Given) {
      const project = projectIn(await loaded(file));
      return project && readProject(project);
    },
    system: (settings: Settings, index: number) => systemOf({ dataset, settings }, index),
    analyse: (mode: Mode, settings: Settings) => ANALYSES[mode].run({ dataset, settings }, throttled()),
    predict: (settings: Settings, fitted: Parameters<typeof predictNew>[1], newcomers: Dataset) =>
      predictNew({ dataset, settings }, fitted, newcomers),
    count: (run: StudyRun) => planOf(run).count,
    parts(run: StudyRun, from: number, to: number) {
      const study = planOf(run);
      return Array.from({ length: to - from }, (_, k) => study.part(from + k));
    },
    combine: (run: StudyRun, parts: unknown[]) => planOf(run).combine(parts),
  };
}

export type Api = ReturnType<typeof createApi>;
