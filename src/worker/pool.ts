import type { Remote } from 'comlink';
import type { StudyName, StudyResult } from '../analysis/settings/jobs';
import type { Request } from '../analysis/settings/request';
import { clamp } from '../support/numbers';
import type { Api } from './api';
import { Cancelled, WorkerClient, type Call, type Spawn } from './client';

/** The target duration of a batch: short enough for studies to take turns, and long enough to outweigh messaging. */
const BATCH_MS = 40;

/** A cancelled batch gets this long to end by itself, which saves starting a new worker. */
const GRACE_MS = 80;

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

/** Workers that share the parts of studies. Studies that run at once take turns. */
export class Pool {
  private readonly clients: WorkerClient[];
  private readonly idle: WorkerClient[];
  private readonly waiting: ((client: WorkerClient) => void)[] = [];
  private nextRunId = 0;

  constructor(spawn: Spawn, size: number) {
    this.clients = Array.from({ length: size }, () => new WorkerClient(spawn));
    this.idle = [...this.clients];
  }

  /** One call on the next free worker. On an abort it rejects at once. */
  async call<T>(call: Call, invoke: (remote: Remote<Api>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const client =
      this.idle.pop() ?? (await new Promise<WorkerClient>((resolve) => this.waiting.push(resolve)));
    const release = () => (this.waiting.shift() ?? ((free: WorkerClient) => this.idle.push(free)))(client);
    if (signal?.aborted) {
      release();
      throw new Cancelled();
    }
    return new Promise<T>((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const abort = () => {
        reject(new Cancelled());
        timer = setTimeout(() => client.stop(), GRACE_MS);
      };
      signal?.addEventListener('abort', abort);
      void client
        .call(call, invoke)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          signal?.removeEventListener('abort', abort);
          release();
        });
    });
  }

  async study<Name extends StudyName>(
    name: Name,
    { dataset, settings }: Request,
    watch: Watch = {},
  ): Promise<StudyResult<Name>> {
    const run = { id: this.nextRunId++, name, settings };
    const invoke = <T>(call: (remote: Remote<Api>) => Promise<T>) =>
      this.call({ dataset }, call, watch.signal);
    const count = await invoke((remote) => remote.count(run));
    const parts = Array.from<unknown>({ length: count });
    const failures: { from: number; error: unknown }[] = [];
    let next = 0;
    let done = 0;

    const work = async () => {
      for (let size = 1; next < count && failures.length === 0;) {
        const from = next;
        const to = (next = Math.min(count, from + size));
        const started = performance.now();
        try {
          const batch = await invoke((remote) => remote.parts(run, from, to));
          batch.forEach((part, k) => (parts[from + k] = part));
          watch.onProgress?.((done += to - from) / count);
        } catch (error) {
          failures.push({ from, error });
        }
        size = clamp(Math.round((size * BATCH_MS) / (performance.now() - started)), 1, 4 * size);
      }
    };
    await Promise.all(this.clients.map(work));
    // Throw the failure of the earliest part, so that the error does not depend on the number of workers.
    if (failures.length > 0) throw failures.toSorted((a, b) => a.from - b.from)[0].error;
    return (await invoke((remote) => remote.combine(run, parts))) as StudyResult<Name>;
  }

  close(): void {
    for (const client of this.clients) client.stop();
  }
}
