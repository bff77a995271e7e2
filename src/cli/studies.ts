import { availableParallelism } from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import { STUDIES, type StudyName, type StudyResult } from '../analysis/jobs';
import type { Request } from '../analysis/request';
import { runStudy, type Study } from '../analysis/study';
import type { Spawn } from '../worker/lane';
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

export type RunStudy = <Name extends StudyName>(name: Name, label: string) => Promise<StudyResult<Name>>;

/** Lends `work` a way to run the request's studies on `threads` threads, and ends them afterwards. */
export async function withStudies<T>(
  request: Request,
  threads: number | undefined,
  work: (run: RunStudy) => Promise<T>,
): Promise<T> {
  const size = threads ?? Math.min(8, availableParallelism());
  const pool = new Pool(spawnThread, size);
  try {
    return await work(async <Name extends StudyName>(name: Name, label: string) => {
      showProgress(label);
      const study = STUDIES[name](request) as Study<unknown, StudyResult<Name>>;
      if (size > 1 && study.count > 1)
        return pool.study(name, request, { onProgress: (share) => showProgress(label, share) });
      return runStudy(study);
    });
  } finally {
    pool.close();
  }
}
