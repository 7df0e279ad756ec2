import { isCancelled, messageOf } from '@/lib/client/call-error';
import type { UploadOptions } from '@/lib/client/upload';

export interface Work {
  name: string;
  size: number;
  isFolder: boolean;
  /** Resolves to a remark on how it was stored, if there is one to make. */
  send: (options: Required<UploadOptions>) => Promise<string | undefined>;
}

export interface Task extends Work {
  key: number;
  state: 'waiting' | 'running' | 'done' | 'failed' | 'cancelled';
  fraction: number;
  remark?: string;
}

/** A browser opens six connections to a host, and the screen needs some. */
const AT_ONCE = 3;
const REDRAW_MS = 100;

export function isUnfinished({ state }: Task): boolean {
  return state === 'waiting' || state === 'running';
}

/** A store for `useSyncExternalStore`. Thousands of small files redraw it ten times a second. */
export class UploadQueue {
  #tasks = new Map<number, Task>();
  #controllers = new Map<number, AbortController>();
  #listeners = new Set<() => void>();
  #shown: Task[] = [];
  #lastKey = 0;
  #isRedrawDue = false;

  tasks = (): Task[] => this.#shown;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  add(works: Work[]): void {
    const isIdle = ![...this.#tasks.values()].some(isUnfinished);
    for (const { key, state } of this.#tasks.values()) {
      if (isIdle && state !== 'failed') this.#tasks.delete(key);
    }
    for (const work of works) {
      const key = ++this.#lastKey;
      this.#tasks.set(key, { ...work, key, state: 'waiting', fraction: 0 });
    }
    this.#advance();
  }

  retry(key: number): void {
    this.#update(key, { state: 'waiting', fraction: 0, remark: undefined });
    this.#advance();
  }

  cancel(key: number): void {
    if (this.#tasks.get(key)?.state === 'waiting') this.#update(key, { state: 'cancelled' });
    this.#controllers.get(key)?.abort();
  }

  cancelAll(): void {
    for (const key of this.#tasks.keys()) this.cancel(key);
  }

  clear(): void {
    this.cancelAll();
    this.#tasks.clear();
    this.#redraw();
  }

  #advance(): void {
    for (const task of this.#tasks.values()) {
      if (this.#controllers.size >= AT_ONCE) break;
      if (task.state === 'waiting') void this.#run(task);
    }
    this.#redraw();
  }

  async #run({ key, send }: Task): Promise<void> {
    const controller = new AbortController();
    this.#controllers.set(key, controller);
    this.#update(key, { state: 'running' });
    try {
      const remark = await send({
        signal: controller.signal,
        onProgress: (fraction) => this.#update(key, { fraction }),
      });
      this.#update(key, { state: 'done', remark });
    } catch (error) {
      this.#update(
        key,
        isCancelled(error) ? { state: 'cancelled' } : { state: 'failed', remark: messageOf(error) },
      );
    }
    this.#controllers.delete(key);
    this.#advance();
  }

  #update(key: number, changes: Partial<Task>): void {
    const task = this.#tasks.get(key);
    if (task) this.#tasks.set(key, { ...task, ...changes });
    this.#redraw();
  }

  #redraw(): void {
    if (this.#isRedrawDue) return;
    this.#isRedrawDue = true;
    setTimeout(() => {
      this.#isRedrawDue = false;
      this.#shown = [...this.#tasks.values()];
      this.#listeners.forEach((listener) => listener());
    }, REDRAW_MS);
  }
}
