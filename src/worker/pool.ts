import type { Remote } from 'comlink';
import type { StudyName, StudyResult } from '../analysis/jobs';
import type { Request } from '../analysis/request';
import { clamp } from '../support/numbers';
import type { Api } from './api';
import { Cancelled, Lane, type Call, type Spawn } from './lane';

/** Parts go out in batches of about this long: short enough to take turns, long enough to hide the messages. */
const BATCH_MS = 40;

/** A cancelled batch gets this long to end by itself, which saves starting a new worker. */
const GRACE_MS = 80;

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

/** Workers that share the parts of studies. Studies that run at once take turns. */
export class Pool {
  private readonly lanes: Lane[];
  private readonly idle: Lane[];
  private readonly waiting: ((lane: Lane) => void)[] = [];
  private tickets = 0;

  constructor(spawn: Spawn, size: number) {
    this.lanes = Array.from({ length: size }, () => new Lane(spawn));
    this.idle = [...this.lanes];
  }

  /** One call on the next free worker. On an abort it rejects at once. */
  async call<T>(call: Call, ask: (remote: Remote<Api>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const lane = this.idle.pop() ?? (await new Promise<Lane>((resolve) => this.waiting.push(resolve)));
    const release = () => (this.waiting.shift() ?? ((free: Lane) => this.idle.push(free)))(lane);
    if (signal?.aborted) {
      release();
      throw new Cancelled();
    }
    return new Promise<T>((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const abort = () => {
        reject(new Cancelled());
        timer = setTimeout(() => lane.stop(), GRACE_MS);
      };
      signal?.addEventListener('abort', abort);
      void lane
        .call(call, ask)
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
    const ticket = { id: this.tickets++, name, settings };
    const ask = <T>(call: (remote: Remote<Api>) => Promise<T>) => this.call({ dataset }, call, watch.signal);
    const count = await ask((remote) => remote.count(ticket));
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
          const batch = await ask((remote) => remote.parts(ticket, from, to));
          batch.forEach((part, k) => (parts[from + k] = part));
          watch.onProgress?.((done += to - from) / count);
        } catch (error) {
          failures.push({ from, error });
        }
        size = clamp(Math.round((size * BATCH_MS) / (performance.now() - started)), 1, 4 * size);
      }
    };
    await Promise.all(this.lanes.map(work));
    // The earliest failure, as one worker alone would have met it.
    if (failures.length > 0) throw failures.toSorted((a, b) => a.from - b.from)[0].error;
    return (await ask((remote) => remote.combine(ticket, parts))) as StudyResult<Name>;
  }

  close(): void {
    for (const lane of this.lanes) lane.stop();
  }
}
