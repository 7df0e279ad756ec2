import type { FetchMessageObject, FetchQueryObject, ImapFlow } from 'imapflow';
import { formatSize, MB } from '@/lib/common/file-size';
import { LARGEST_MAIL, withNotice } from '../parsing/parse-mail';
import type { Arrival } from '../reading/store-mail';

const BYTES_AT_ONCE = 8 * MB;

/** The UIDs from this one up, in order. */
export async function listUids(client: ImapFlow, from: number): Promise<number[]> {
  const uids = await client.search({ uid: `${from}:*` }, { uid: true });
  if (!Array.isArray(uids)) throw new Error('The server did not list its messages');
  // `n:*` also matches the last message when its UID is below n.
  return uids.filter((uid) => uid >= from).sort((a, b) => a - b);
}

/** Those of these messages that are still there, in groups that are small enough to hold. */
export async function* download(client: ImapFlow, uids: number[]): AsyncGenerator<Arrival[]> {
  for (const group of groupBySize(await fetchAll(client, uids, { size: true }))) {
    const isTooLarge = group.some(({ size = 0 }) => size > LARGEST_MAIL);
    const content = isTooLarge ? { headers: true } : { source: true };
    const wanted = group.map(({ uid }) => uid);
    const messages = await fetchAll(client, wanted, {
      ...content,
      flags: true,
      internalDate: true,
    });
    // A server may add word of a flag that has changed meanwhile.
    const whole = messages.filter(({ source, headers }) => source ?? headers);
    if (whole.length < wanted.length) throw new Error('The server did not send a message');
    yield await Promise.all(whole.map(arrivalOf));
  }
}

async function fetchAll(
  client: ImapFlow,
  uids: number[],
  query: FetchQueryObject,
): Promise<FetchMessageObject[]> {
  const messages = await client.fetchAll(uids, query, { uid: true });
  // A closed client answers with nothing, which must not pass for "those are gone".
  if (!client.usable) throw new Error('Connection closed');
  return messages.filter(({ uid }) => uids.includes(uid));
}

/** A message larger than a group goes alone. */
function groupBySize(messages: FetchMessageObject[]): FetchMessageObject[][] {
  const groups: FetchMessageObject[][] = [];
  let room = 0;
  for (const message of messages) {
    const size = message.size ?? BYTES_AT_ONCE;
    if (size >= room) {
      groups.push([]);
      room = BYTES_AT_ONCE;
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
