import { api } from '@/lib/client/api';
import { isOffered } from '@/lib/client/availability';
import { CallError, hasErrno } from '@/lib/client/call-error';
import { newRequestKey } from '@/lib/client/request-key';
import { Errno } from '@/lib/contract/errno';
import { saveDraft } from '@/lib/contract/mail-drafts';
import { dropFromBrowser, keepInBrowser } from './browser-drafts';
import type { Draft, DraftPlace } from './draft';
import { removeDraft } from './draft-store';

export interface Keeping {
  key: string;
  /** `browser`: only this browser has the latest. `nowhere`: not even that. */
  state: 'untouched' | 'saving' | 'saved' | 'browser' | 'nowhere';
  /** The server's reason for not taking it. */
  refusal?: string;
}

const SAVE_EVERY_MS = 1500;
const RETRY_MS = 15_000;

/** Saves one draft as it changes: first in the browser, then on the server, one save at a time. */
export class DraftKeeper {
  #unsaved?: Draft;
  #timer?: ReturnType<typeof setTimeout>;
  #work: Promise<unknown> = Promise.resolve();
  #isFailing = false;

  constructor(
    private place: DraftPlace,
    private version: number | undefined,
    private readonly report: (keeping: Keeping) => void,
  ) {}

  change(content: Draft): void {
    this.#unsaved = content;
    if (!this.#isFailing) this.#tell('saving');
    this.#saveIn(SAVE_EVERY_MS);
  }

  /** All that can be done while the page is closing. */
  keepHere(): boolean {
    const content = this.#unsaved;
    return !content || keepInBrowser(this.place, { content, version: this.version });
  }

  save(): Promise<unknown> {
    this.#stopTimer();
    this.keepHere();
    this.#work = this.#work.then(() => this.#send());
    return this.#work;
  }

  /** Waits for a save under way, which would otherwise bring the draft back. */
  discard(): Promise<unknown> {
    this.#stopTimer();
    this.#unsaved = undefined;
    this.#work = this.#work.then(async () => {
      await removeDraft(this.place).catch(() => undefined);
      this.version = undefined;
      if (!this.#unsaved) this.#tell('untouched');
    });
    return this.#work;
  }

  async #send(): Promise<void> {
    const content = this.#unsaved;
    if (!content) return;
    if (!isOffered(saveDraft)) return this.#tell(this.keepHere() ? 'browser' : 'nowhere');
    const { emailId, key } = this.place;
    try {
      // Typing keeps the session alive, but an outage is announced only once.
      const manner = { quiet: true, background: this.#isFailing };
      const saved = await api(saveDraft, { emailId, key, version: this.version, content }, manner);
      this.version = saved.version;
      this.#isFailing = false;
      dropFromBrowser(this.place);
      if (this.#unsaved === content) this.#unsaved = undefined;
      this.keepHere();
      this.#tell(this.#unsaved ? 'saving' : 'saved');
    } catch (error) {
      if (hasErrno(error, Errno.stale)) return this.#branch();
      this.#isFailing = true;
      const isAnswered = error instanceof CallError && error.envelope !== undefined;
      this.#tell(this.keepHere() ? 'browser' : 'nowhere', isAnswered ? error.message : undefined);
      if (!isAnswered) this.#saveIn(RETRY_MS);
    }
  }

  /** Another window has changed the draft. Both versions are kept, this one under a new key. */
  #branch(): Promise<void> {
    dropFromBrowser(this.place);
    this.place = { ...this.place, key: newRequestKey() };
    this.version = undefined;
    this.keepHere();
    return this.#send();
  }

  #saveIn(milliseconds: number): void {
    this.#timer ??= setTimeout(() => void this.save(), milliseconds);
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #tell(state: Keeping['state'], refusal?: string): void {
    this.report({ key: this.place.key, state, refusal });
  }
}
