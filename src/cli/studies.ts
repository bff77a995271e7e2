import { availableParallelism } from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import { studyNamed, type StudyName, type StudyResult } from '../analysis/settings/jobs';
import type { Request } from '../analysis/settings/request';
import { planStudy, runPlan } from '../analysis/studies/study';
import type { Results } from '../export/results';
import type { Spawn } from '../worker/client';
import { Pool } from '../worker/pool';
import { showProgress } from './terminal';

const spawnThread: Spawn = (onFailure) => {
  const { port1, port2 } = new MessageChannel();
  const thread = new Worker(new URL('./thread.js', import.meta.url), {
    workerData: port2,
    transferList: [port2],
  });
  thread.on('error', (error) => onFailure(error.message));
  return { endpoint: port1 as unknown as ReturnType<Spawn>['endpoint'], stop: () => void thread.terminate() };
};

export type RunStudy = <Name extends StudyName>(name: Name) => Promise<StudyResult<Name>>;

/** Runs some studies in turn, and gives their results by name. */
export async function runAll(names: StudyName[], run: RunStudy): Promise<Omit<Results, 'request'>> {
  const results: [StudyName, unknown][] = [];
  for (const name of new Set(names)) results.push([name, await run(name)]);
  return Object.fromEntries(results);
}

/** Lends `work` a way to run the request's studies on `threads` threads, and ends them afterwards. */
export async function withStudies<T>(
  request: Request,
  threads: number | undefined,
  work: (run: RunStudy) => Promise<T>,
): Promise<T> {
  const size = threads ?? Math.min(8, availableParallelism());
  const pool = new Pool(spawnThread, size);
  try {
    return await work(async <Name extends StudyName>(name: Name) => {
      const study = studyNamed(name);
      showProgress(study.activity);
      const plan = planStudy(study, request);
      if (size > 1 && plan.count > 1)
        return pool.study(name, request, { onProgress: (share) => showProgress(study.activity, share) });
      return runPlan(plan);
    });
  } finally {
    pool.close();
  }
}
