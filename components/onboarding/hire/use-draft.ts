import { useEffect, useState, useSyncExternalStore } from 'react';
import { api } from '@/lib/client/api';
import { saveEntryDraft } from '@/lib/contract/entry';
import type { EntryDraft } from '@/lib/contract/entry-form';

const PAUSE_MS = 800;

export type DraftState =
  { is: 'untouched' | 'saving' | 'saved' } | { is: 'failed'; error: unknown };

/** Saves after each pause in typing, one save at a time, since each needs the last one's version. */
class Draft {
  state: DraftState = { is: 'untouched' };
  #unsaved: EntryDraft | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<void> = Promise.resolve();
  #listener: (() => void) | undefined;

  constructor(
    private readonly key: string,
    public version: string,
  ) {}

  subscribe = (listener: () => void): (() => void) => {
    this.#listener = listener;
    return () => (this.#listener = undefined);
  };

  change(form: EntryDraft): void {
    this.#unsaved = form;
    this.#show({ is: 'saving' });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.flush(), PAUSE_MS);
  }

  /** Resolves once nothing is on its way, whether or not the save worked. */
  flush = (): Promise<void> => {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(() => this.#save());
    return this.#queue;
  };

  async #save(): Promise<void> {
    const form = this.#unsaved;
    if (!form) return;
    try {
      const request = { key: this.key, version: this.version, form };
      this.version = (
        await api(saveEntryDraft, request, { quiet: true, background: true })
      ).version;
      if (this.#unsaved !== form) return;
      this.#unsaved = undefined;
      this.#show({ is: 'saved' });
    } catch (error) {
      this.#show({ is: 'failed', error });
    }
  }

  #show(state: DraftState): void {
    this.state = state;
    this.#listener?.();
  }
}

export function useDraft(key: string, version: string): [Draft, DraftState] {
  const [draft] = useState(() => new Draft(key, version));
  const state = useSyncExternalStore(
    draft.subscribe,
    () => draft.state,
    () => draft.state,
  );
  // A phone may never come back to a page that it has put away.
  useEffect(() => {
    const flush = (): void => void draft.flush();
    document.addEventListener('visibilitychange', flush);
    return () => document.removeEventListener('visibilitychange', flush);
  }, [draft]);
  return [draft, state];
}
