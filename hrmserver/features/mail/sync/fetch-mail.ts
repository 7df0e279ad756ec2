import { eq } from 'drizzle-orm';
import type { FetchMessageObject, ImapFlow } from 'imapflow';
import type { Services } from '@/hrmserver/platform/services';
import { formatSize, MB } from '@/lib/common/file-size';
import { LARGEST_MAIL, withNotice } from '../parsing/parse-mail';
import { storeMail, type Arrival } from '../reading/store-mail';
import { mailboxSyncs } from '../tables';

const BATCH = { messages: 50, bytes: 8 * MB };

type Cursor = Pick<typeof mailboxSyncs.$inferSelect, 'source' | 'lowUid' | 'nextUid'>;

/**
 * Fetches one open inbox into one mailbox. What has been fetched is one unbroken range of UIDs,
 * which grows upward for new mail and downward for old, so a first sync brings the newest first.
 * The range is saved after its messages: a crash repeats some, and storing drops the repeats.
 */
export class MailFetcher {
  #older?: number[];

  private constructor(
    private readonly services: Services,
    private readonly client: ImapFlow,
    private readonly mailboxId: number,
    private cursor: Cursor,
  ) {}

  static async resume(
    services: Services,
    client: ImapFlow,
    mailboxId: number,
    source: string,
  ): Promise<MailFetcher> {
    const [saved] = await services.db
      .select()
      .from(mailboxSyncs)
      .where(eq(mailboxSyncs.mailboxId, mailboxId));
    if (saved?.source === source) return new MailFetcher(services, client, mailboxId, saved);
    const nextUid = ((await listUids(client, 1)).at(-1) ?? 0) + 1;
    return new MailFetcher(services, client, mailboxId, { source, lowUid: nextUid, nextUid });
  }

  /** All new mail, and then one batch of old. Resolves to whether old mail is left. */
  async fetchSome(): Promise<boolean> {
    const newer = await listUids(this.client, this.cursor.nextUid);
    while (newer.length > 0) {
      const uids = newer.splice(0, BATCH.messages);
      await this.#store(uids, { isNews: true });
      await this.#save({ nextUid: Math.max(...uids) + 1 });
    }
    if (this.cursor.lowUid <= 1) return false;

    this.#older ??= (await listUids(this.client, 1)).filter((uid) => uid < this.cursor.lowUid);
    const uids = this.#older.splice(-BATCH.messages);
    await this.#store(uids, { isNews: false });
    await this.#save({ lowUid: this.#older.length > 0 ? Math.min(...uids) : 1 });
    return this.#older.length > 0;
  }

  async #store(uids: number[], { isNews }: { isNews: boolean }): Promise<void> {
    if (uids.length === 0) return;
    const sizes = await this.#fetch(uids, { size: true });
    for (const group of groupBySize(sizes)) {
      const isTooLarge = group.some(({ size = 0 }) => size > LARGEST_MAIL);
      const content = isTooLarge ? { headers: true } : { source: true };
      const wanted = group.map(({ uid }) => uid);
      for (const message of await this.#fetch(wanted, {
        ...content,
        flags: true,
        internalDate: true,
      })) {
        await storeMail(this.services, this.mailboxId, { ...(await arrivalOf(message)), isNews });
      }
    }
  }

  async #fetch(uids: number[], query: object): Promise<FetchMessageObject[]> {
    const messages = await this.client.fetchAll(uids, query, { uid: true });
    // A closed client answers with nothing, which must not pass for "those are gone".
    if (!this.client.usable) throw new Error('Connection closed');
    return messages;
  }

  async #save(change: Partial<Cursor>): Promise<void> {
    const { source, lowUid, nextUid } = { ...this.cursor, ...change };
    this.cursor = { source, lowUid, nextUid };
    await this.services.db
      .update(mailboxSyncs)
      .set(this.cursor)
      .where(eq(mailboxSyncs.mailboxId, this.mailboxId));
  }
}

async function listUids(client: ImapFlow, from: number): Promise<number[]> {
  const uids = await client.search({ uid: `${from}:*` }, { uid: true });
  if (!Array.isArray(uids)) throw new Error('The server did not list its messages');
  // `n:*` also matches the last message when its UID is below n.
  return uids.filter((uid) => uid >= from).sort((a, b) => a - b);
}

/** A message larger than a batch goes alone. */
function groupBySize(messages: FetchMessageObject[]): FetchMessageObject[][] {
  const groups: FetchMessageObject[][] = [];
  let room = 0;
  for (const message of messages) {
    const size = message.size ?? BATCH.bytes;
    if (size >= room) {
      groups.push([]);
      room = BATCH.bytes;
    }
    groups.at(-1)?.push(message);
    room -= size;
  }
  return groups;
}

async function arrivalOf(message: FetchMessageObject): Promise<Arrival> {
  const arrivedAt = new Date(message.internalDate ?? NaN);
  const facts = {
    isRead: message.flags?.has('\\Seen'),
    arrivedAt: Number.isNaN(arrivedAt.getTime()) ? undefined : arrivedAt,
  };
  if (!message.headers) return { ...facts, raw: message.source ?? Buffer.alloc(0) };
  const limit = formatSize(LARGEST_MAIL);
  const notice = `这封邮件超过 ${limit}，请到邮件服务器上查看。\nThis message is larger than ${limit}; read it on the mail server.`;
  return { ...facts, raw: message.headers, parsed: await withNotice(message.headers, notice) };
}
