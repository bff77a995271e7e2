import { proxy, releaseProxy, wrap, type Endpoint, type Remote } from 'comlink';
import type { Dataset } from '../datasets/dataset';
import { CHUNK, chunkStarts } from '../support/numbers';
import { silent, type Progress } from '../support/progress';
import type { Api } from './api';
import './errors';

/** Starts a worker that exposes the API, and calls `onFailure` if it dies or cannot load. */
export type Spawn = (onFailure: (cause: string) => void) => { endpoint: Endpoint; stop: () => void };

export class Cancelled extends Error {
  override name = 'Cancelled';
}

export interface Call {
  dataset?: Dataset;
  onProgress?: Progress;
}

/** Sends the coordinates in chunks, so that copying a large data set does not block the page. */
async function send(remote: Remote<Api>, dataset: Dataset): Promise<void> {
  const { coordinates } = dataset;
  await remote.hold({ ...dataset, coordinates: coordinates.slice(0, CHUNK) }, coordinates.length);
  for (const start of chunkStarts(coordinates.length).slice(1))
    await remote.fill(coordinates.slice(start, start + CHUNK), start);
}

/** One worker, started when first needed and replaced whenever it fails or is stopped. It answers calls in order. */
export class WorkerClient {
  private worker:
    { remote: Remote<Api>; stop: () => void; dataset?: Dataset; ready: Promise<void> } | undefined;
  private readonly pending = new Set<{ reject: (error: Error) => void; onProgress: Progress }>();

  constructor(private readonly spawn: Spawn) {}

  private start() {
    const { endpoint, stop } = this.spawn((cause) => {
      if (this.worker === worker)
        this.stop(new Error(`The background worker failed (${cause}), and has been replaced.`));
    });
    const worker: NonNullable<WorkerClient['worker']> = {
      remote: wrap<Api>(endpoint),
      stop,
      ready: Promise.resolve(),
    };
    void worker.remote.listen(
      proxy((label, share) => this.worker === worker && [...this.pending].at(0)?.onProgress(label, share)),
    );
    return worker;
  }

  call<T>({ dataset, onProgress = silent }: Call, invoke: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    const worker = (this.worker ??= this.start());
    if (dataset && worker.dataset !== dataset) {
      worker.dataset = dataset;
      // This data set is sent even if sending the previous one failed.
      const sending = () => send(worker.remote, dataset);
      worker.ready = worker.ready.then(sending, sending);
    }
    return new Promise<T>((resolve, reject) => {
      const entry = { reject, onProgress };
      this.pending.add(entry);
      void worker.ready
        .then(() => invoke(worker.remote))
        .then(resolve, reject)
        .finally(() => this.pending.delete(entry));
    });
  }

  /**
   * Terminates the worker and rejects its pending calls. Computations are synchronous, so nothing else interrupts
   * them.
   */
  stop(reason: Error = new Cancelled()): void {
    this.worker?.remote[releaseProxy]();
    this.worker?.stop();
    this.worker = undefined;
    for (const { reject } of this.pending) reject(reason);
    this.pending.clear();
  }
}
