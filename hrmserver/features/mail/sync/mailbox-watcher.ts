import { setTimeout as delay } from 'node:timers/promises';
import { DrizzleQueryError, eq } from 'drizzle-orm';
import { MINUTE } from '@/hrmserver/platform/clock';
import { publish } from '@/hrmserver/platform/events';
import { explainFailure, type MailError } from '@/hrmserver/platform/mailer/explain-failure';
import type { MailAccount } from '@/hrmserver/platform/mailer/mail-account';
import type { Services } from '@/hrmserver/platform/services';
import { StoreFailure } from '@/hrmserver/platform/storage/store-failure';
import type { Text } from '@/lib/common/locale';
import { syncChanged } from '../live';
import { mailboxSyncs } from '../tables';
import { HungUpOnMessage, MailFetcher } from './fetch-mail';
import { createImapClient, openInbox, pollInterval } from './imap';
import { Setbacks } from './setbacks';

const FIRST_RETRY = 1000;
const LONGEST_RETRY = 5 * MINUTE;

const NOT_STORED: Text = {
  zh: '邮件无法保存，请管理员查看服务日志',
  en: "Mail could not be stored; an administrator should look at the service's log",
};

/** Keeps one mailbox in step with its IMAP inbox until stopped, through any failure. */
export class MailboxWatcher {
  readonly #stopped = new AbortController();
  readonly #running: Promise<void>;
  readonly #setbacks: Setbacks;
  #retryIn = FIRST_RETRY;
  /** The last error that was recorded, as JSON, so that only a change is passed on. */
  #lastError?: string;

  constructor(
    private readonly services: Services,
    private readonly mailboxId: number,
    private readonly account: MailAccount,
  ) {
    this.#setbacks = new Setbacks(services.clock);
    this.#running = this.#run();
  }

  stop(): Promise<void> {
    this.#stopped.abort();
    return this.#running;
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      try {
        await this.#watch();
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof HungUpOnMessage) this.#retryIn = FIRST_RETRY;
        else await this.#report(error);
        // Providers lock an account that keeps trying a wrong password.
        if ((error as MailError).authenticationFailed) this.#retryIn = LONGEST_RETRY;
      }
      await delay(this.#retryIn, undefined, { signal }).catch(() => undefined);
      this.#retryIn = Math.min(this.#retryIn * 2, LONGEST_RETRY);
    }
  }

  /** One connection. Ends quietly when the server hangs up between fetches, as servers do. */
  async #watch(): Promise<void> {
    const { services, mailboxId, account } = this;
    const client = createImapClient(services, account);
    let woken = new AbortController();
    const wake = (): void => woken.abort();
    const close = (): void => {
      client.close();
      wake();
    };
    client.on('exists', wake).on('close', wake);
    this.#stopped.signal.addEventListener('abort', close);
    try {
      const { uidValidity } = await openInbox(client);
      const source = JSON.stringify([account.host, account.user, String(uidValidity)]);
      const link = { services, client, mailboxId, setbacks: this.#setbacks };
      const fetcher = await MailFetcher.resume(link, source);
      while (client.usable) {
        woken = new AbortController();
        const isMoreLeft = await fetcher.fetchSome();
        await this.#record({ syncedAt: services.clock.now(), error: null });
        this.#retryIn = FIRST_RETRY;
        if (isMoreLeft) continue;
        // IDLE can die without a sign, and some servers have none, so the inbox is also asked.
        await delay(pollInterval(services), undefined, { signal: woken.signal })
          .then(() => client.noop())
          .catch(() => undefined);
      }
    } finally {
      this.#stopped.signal.removeEventListener('abort', close);
      client.close();
    }
  }

  async #report(err: unknown): Promise<void> {
    const { log } = this.services;
    const isOurs =
      err instanceof DrizzleQueryError ||
      err instanceof StoreFailure ||
      (err instanceof Error && 'path' in err);
    log[isOurs ? 'error' : 'info']({ err, mailboxId: this.mailboxId }, 'A mailbox did not sync');
    const error = isOurs ? NOT_STORED : explainFailure(err, this.account);
    // When the database itself is away there is nowhere to say so, and the next try will.
    await this.#record({ error }).catch(() => undefined);
  }

  async #record(state: { syncedAt?: Date; error: Text | null }): Promise<void> {
    await this.services.db
      .update(mailboxSyncs)
      .set(state)
      .where(eq(mailboxSyncs.mailboxId, this.mailboxId));
    if (this.#lastError === JSON.stringify(state.error)) return;
    this.#lastError = JSON.stringify(state.error);
    await publish(this.services.db, syncChanged, [this.mailboxId]);
  }
}
