import { HOUR, MINUTE, type Clock } from '@/hrmserver/platform/clock';

const LONGEST_WAIT = 6 * HOUR;

/**
 * Remembers which messages were in hand when something failed. It outlives a connection, because
 * some servers hang up on a message that they cannot read. The first failure is put down to the
 * connection; the second, with the message fetched alone, to the message.
 */
export class Setbacks {
  readonly #failures = new Map<number, { count: number; retryAt: Date }>();

  constructor(private readonly clock: Clock) {}

  isSuspect(uid: number): boolean {
    return this.#failures.has(uid);
  }

  /** Whether a postponed message has waited long enough: a minute, then twice as long each time. */
  isDue(uid: number): boolean {
    return (this.#failures.get(uid)?.retryAt ?? 0) <= this.clock.now();
  }

  note(uids: number[]): void {
    for (const uid of uids) {
      const count = (this.#failures.get(uid)?.count ?? 0) + 1;
      const wait = Math.min(MINUTE * 2 ** Math.max(count - 2, 0), LONGEST_WAIT);
      this.#failures.set(uid, { count, retryAt: this.clock.after(wait) });
    }
  }

  forget(uids: number[]): void {
    for (const uid of uids) this.#failures.delete(uid);
  }
}
