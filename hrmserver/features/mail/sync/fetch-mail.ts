import { eq } from 'drizzle-orm';
import type { ImapFlow } from 'imapflow';
import { publish } from '@/hrmserver/platform/events';
import type { Services } from '@/hrmserver/platform/services';
import { StoreFailure } from '@/hrmserver/platform/storage/store-failure';
import { syncChanged } from '../live';
import { storeFetched } from '../reading/store-mail';
import { mailboxSyncs, type MailboxSync } from '../tables';
import { download, listUids } from './download';
import type { Setbacks } from './setbacks';

const BATCH = 50;

type Cursor = Pick<
  MailboxSync,
  'source' | 'lowUid' | 'nextUid' | 'postponedUids' | 'backlogSize' | 'backlogLeft'
>;

interface Link {
  services: Services;
  client: ImapFlow;
  mailboxId: number;
  setbacks: Setbacks;
}

/**
 * Fetches one open inbox into one mailbox. What has been fetched is one unbroken range of UIDs,
 * which grows upward for new mail and downward for old, so a first sync brings the newest first.
 * The range is saved after its messages: a crash repeats some, and storing drops the repeats.
 */
export class MailFetcher {
  #older?: number[];

  private constructor(
    private readonly link: Link,
    private cursor: Cursor,
  ) {}

  static async resume(link: Link, source: string): Promise<MailFetcher> {
    const [saved] = await link.services.db
      .select()
      .from(mailboxSyncs)
      .where(eq(mailboxSyncs.mailboxId, link.mailboxId));
    if (saved?.source === source) return new MailFetcher(link, saved);

    const uids = await listUids(link.client, 1);
    const nextUid = (uids.at(-1) ?? 0) + 1;
    const backlog = { backlogSize: uids.length, backlogLeft: uids.length };
    const fetcher = new MailFetcher(link, {
      source,
      lowUid: nextUid,
      nextUid,
      postponedUids: [],
      ...backlog,
    });
    await fetcher.#save({});
    return fetcher;
  }

  /** All new mail, and then one batch of old. Resolves to whether old mail is left. */
  async fetchSome(): Promise<boolean> {
    await this.#fetchNewer();
    if (this.cursor.lowUid > 1) await this.#fetchOlder();
    if (this.cursor.lowUid > 1) return true;
    await this.#retryPostponed();
    return false;
  }

  async #fetchNewer(): Promise<void> {
    const newer = await listUids(this.link.client, this.cursor.nextUid);
    while (newer.length > 0) {
      const uids = newer.splice(0, this.#batchSize(newer[0]));
      await this.#take(uids, true, { nextUid: Math.max(...uids) + 1 });
    }
  }

  async #fetchOlder(): Promise<void> {
    const { lowUid } = this.cursor;
    const older = (this.#older ??= (await listUids(this.link.client, 1)).filter(
      (uid) => uid < lowUid,
    ));
    const uids = older.splice(-this.#batchSize(older.at(-1)));
    const backlogLeft = older.length;
    await this.#take(uids, false, { lowUid: backlogLeft > 0 ? Math.min(...uids) : 1, backlogLeft });
  }

  #batchSize(firstUid = 0): number {
    return this.link.setbacks.isSuspect(firstUid) ? 1 : BATCH;
  }

  /** Stores these and moves the range past them. One that fails alone, again, is postponed. */
  async #take(uids: number[], isNews: boolean, past: Partial<Cursor>): Promise<void> {
    const suspects =
      uids.length === 1 ? uids.filter((uid) => this.link.setbacks.isSuspect(uid)) : [];
    try {
      if (uids.length > 0) await this.#store(uids, isNews);
      await this.#save(past);
    } catch (error) {
      if (suspects.length === 0 || this.link.services.stopping.aborted) throw error;
      await this.#save({ ...past, postponedUids: [...this.cursor.postponedUids, ...suspects] });
      this.#carryOn(error);
    }
  }

  async #retryPostponed(): Promise<void> {
    for (const uid of this.cursor.postponedUids) {
      if (!this.link.setbacks.isDue(uid)) continue;
      try {
        await this.#store([uid], true);
        await this.#save({ postponedUids: this.cursor.postponedUids.filter((one) => one !== uid) });
      } catch (error) {
        this.#carryOn(error);
      }
    }
  }

  #carryOn(err: unknown): void {
    const { services, client, mailboxId } = this.link;
    services.log.warn({ err, mailboxId }, 'A message was postponed');
    if (!client.usable) throw new HungUpOnMessage();
  }

  async #store(uids: number[], isNews: boolean): Promise<void> {
    const { services, client, mailboxId, setbacks } = this.link;
    try {
      for await (const arrivals of download(client, uids)) {
        await storeFetched(
          services,
          mailboxId,
          arrivals.map((one) => ({ ...one, isNews })),
        );
      }
      setbacks.forget(uids);
    } catch (error) {
      // The store's failure says nothing about these messages.
      if (!(error instanceof StoreFailure)) setbacks.note(uids);
      throw error;
    }
  }

  async #save(change: Partial<Cursor>): Promise<void> {
    const { services, mailboxId } = this.link;
    const { source, lowUid, nextUid, postponedUids, backlogSize, backlogLeft } = {
      ...this.cursor,
      ...change,
    };
    const cursor = { source, lowUid, nextUid, postponedUids, backlogSize, backlogLeft };
    await services.db.update(mailboxSyncs).set(cursor).where(eq(mailboxSyncs.mailboxId, mailboxId));
    const isShown = backlogLeft > 0 || 'backlogLeft' in change || 'postponedUids' in change;
    this.cursor = cursor;
    if (isShown) await publish(services.db, syncChanged, [mailboxId]);
  }
}

/** The mailbox is well, and only needs a new connection. */
export class HungUpOnMessage extends Error {}
