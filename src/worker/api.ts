import { ANALYSES, STUDIES, type AnalysisName, type StudyName } from '../analysis/jobs';
import { opening } from '../analysis/opening';
import { predictNew } from '../analysis/prediction';
import type { Settings } from '../analysis/settings';
import type { Study } from '../analysis/study';
import type { Dataset } from '../datasets/dataset';
import { readDataset } from '../formats/read';
import type { InputFile } from '../formats/reader';
import type { Curve } from '../regression/curve';
import { silent, type Progress } from '../support/progress';

/** Names one run of a study, so that a worker prepares it once however many parts it is given. */
export interface Ticket {
  id: number;
  name: StudyName;
  settings: Settings;
}

const KEPT_STUDIES = 6;
const PROGRESS_MS = 100;

/** What a worker can be asked. It holds one data set, so that a change of settings does not send it again. */
export function createApi() {
  let dataset: Dataset;
  let listener = silent;
  const studies = new Map<number, Study<unknown, unknown>>();

  function throttled(): Progress {
    let last = performance.now();
    return (label, share) => {
      if (performance.now() - last < PROGRESS_MS) return;
      last = performance.now();
      listener(label, share);
    };
  }

  function studyOf({ id, name, settings }: Ticket): Study<unknown, unknown> {
    const study = studies.get(id) ?? STUDIES[name]({ dataset, settings });
    studies.set(id, study);
    if (studies.size > KEPT_STUDIES) studies.delete(Math.min(...studies.keys()));
    return study;
  }

  return {
    listen(progress: Progress) {
      listener = progress;
    },
    hold(next: Dataset) {
      dataset = next;
      studies.clear();
    },
    read: (files: InputFile[]) => readDataset(files, throttled()),
    open: async (files: InputFile[]) => opening(await readDataset(files, throttled())),
    analyse: (name: AnalysisName, settings: Settings) => ANALYSES[name]({ dataset, settings }, throttled()),
    predict: (settings: Settings, curve: Curve, newcomers: Dataset) =>
      predictNew({ dataset, settings }, curve, newcomers),
    count: (ticket: Ticket) => studyOf(ticket).count,
    parts(ticket: Ticket, from: number, to: number) {
      const study = studyOf(ticket);
      return Array.from({ length: to - from }, (_, k) => study.part(from + k));
    },
    combine: (ticket: Ticket, parts: unknown[]) => studyOf(ticket).combine(parts),
  };
}

export type Api = ReturnType<typeof createApi>;
