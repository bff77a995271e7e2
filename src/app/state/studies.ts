import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { StudyName, StudyResult } from '../../analysis/jobs';
import type { Request } from '../../analysis/request';
import type { Settings } from '../../analysis/settings';
import { messageOf } from '../../support/errors';
import { useAnalysis } from './analysis';
import { pool } from './workers';

interface Finished<Name extends StudyName> {
  request: Request;
  key: string;
  result: StudyResult<Name>;
}

/** The last result of each study. It lives here because the stage draws some that the results panel asks for. */
const useFinished = create<{ [Name in StudyName]?: Finished<Name> }>(() => ({}));

/** A study waits this long, so that none starts in the middle of a drag. */
const SETTLE_MS = 250;

export interface StudyState<Result> {
  /** The last result for these specimens, which is out of date unless `fresh`. */
  result: Result | undefined;
  fresh: boolean;
  running: boolean;
  share: number | undefined;
  problem: string | undefined;
  cancel: () => void;
  restart: () => void;
}

const finishedOf =
  <Name extends StudyName>(name: Name) =>
  (all: ReturnType<typeof useFinished.getState>) =>
    all[name] as Finished<Name> | undefined;

/** A study's result, only if it was made for this very request. */
export function useStudyResult<Name extends StudyName>(
  name: Name,
  request: Request,
): StudyResult<Name> | undefined {
  const finished = useFinished(finishedOf(name));
  return finished?.request === request ? finished.result : undefined;
}

/** Keeps a study of the current answer's request up to date for as long as it is `wanted`. */
export function useStudy<Name extends StudyName>(
  name: Name,
  request: Request,
  wanted: boolean,
  extra: Partial<Settings> = {},
): StudyState<StudyResult<Name>> {
  const finished = useFinished(finishedOf(name));
  const current = useAnalysis(({ status, answer }) => status === 'done' && answer?.request === request);
  const key = JSON.stringify(extra);
  const [run, setRun] = useState<{ request: Request; key: string; share?: number; problem?: string }>();
  const own = run?.request === request && run.key === key ? run : undefined;
  const fresh = finished?.request === request && finished.key === key;
  const running = wanted && current && !fresh && own?.problem === undefined;

  useEffect(() => {
    if (!running) return undefined;
    const control = new AbortController();
    const { signal } = control;
    const report = (news: { share?: number; problem?: string }) =>
      !signal.aborted && setRun({ request, key, ...news });
    const timer = setTimeout(() => {
      const settings = { ...request.settings, ...(JSON.parse(key) as Partial<Settings>) };
      pool.study(name, { ...request, settings }, { signal, onProgress: (share) => report({ share }) }).then(
        (result) => !signal.aborted && useFinished.setState({ [name]: { request, key, result } }),
        (error: unknown) => report({ problem: messageOf(error) }),
      );
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [running, name, request, key]);

  const related =
    finished?.request.dataset.name === request.dataset.name &&
    finished.request.settings.by === request.settings.by;
  return {
    result: related && own?.problem === undefined ? finished.result : undefined,
    fresh,
    running,
    share: own?.share,
    problem: own?.problem,
    cancel: () => setRun({ request, key, problem: 'Cancelled.' }),
    restart: () => setRun(undefined),
  };
}
