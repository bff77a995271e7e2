import { clamp } from '../../support/numbers';
import type { Spawn } from '../../worker/client';
import { Pool } from '../../worker/pool';

export const spawnWorker: Spawn = (onFailure) => {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onFailure(event.message || 'it could not be loaded');
  });
  return { endpoint: worker, stop: () => worker.terminate() };
};

/** For everything but the main fit, which has a worker to itself. Each worker holds a copy of the data. */
export const pool = new Pool(spawnWorker, clamp(navigator.hardwareConcurrency - 1, 2, 4));
