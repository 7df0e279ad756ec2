import { createHash } from 'node:crypto';
import { and, eq, inArray } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import type { Services } from '@/hrmserver/platform/services';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { attachFiles, type NewFile } from '@/hrmserver/platform/storage/files';
import { inboxChanged } from '../live';
import { previewOf } from '../parsing/html-text';
import { parseMail, storable, type ReadMail } from '../parsing/parse-mail';
import { RECEIVED_MAIL } from '../policy';
import { matchBounce } from '../sending/match-bounce';
import { purgedMails, receivedBodies, receivedMails } from '../tables';
import { announceMail } from './announce';

export interface Arrival {
  raw: Buffer;
  /** What to show, when `raw` is not the whole message. */
  parsed?: ReadMail;
  isRead?: boolean;
  /** It has only just arrived, unlike imported mail or a first sync's, so its readers are told. */
  isNews?: boolean;
  /** When its mail server took it, if that is known. */
  arrivedAt?: Date;
}

export interface Stored {
  id: number;
  isNew: boolean;
}

interface Prepared {
  fingerprint: string;
  arrival: Arrival;
  mail: ReadMail;
  files: NewFile[];
}

const LONGEST_SEARCHED_TEXT = 200_000;

/** Files are written for this many messages at once, since each waits for the disk. */
const PREPARED_AT_ONCE = 8;

/** Adds a message that someone hands in. One that is there, even deleted, is left as it is. */
export async function storeMail(
  services: Services,
  mailboxId: number,
  arrival: Arrival,
): Promise<Stored> {
  const fingerprint = fingerprintOf(arrival.raw);
  const [known] = await services.db
    .select({ id: receivedMails.id })
    .from(receivedMails)
    .where(and(eq(receivedMails.mailboxId, mailboxId), eq(receivedMails.fingerprint, fingerprint)));
  if (known) return { id: known.id, isNew: false };

  const [id] = await add(services, mailboxId, [[fingerprint, arrival]]);
  // With no id, someone else stored it meanwhile.
  return id === undefined ? storeMail(services, mailboxId, arrival) : { id, isNew: true };
}

/** Adds, in one transaction, those of a server's messages that this inbox has never held. */
export async function storeFetched(
  services: Services,
  mailboxId: number,
  arrivals: Arrival[],
): Promise<void> {
  const unseen = new Map(arrivals.map((arrival) => [fingerprintOf(arrival.raw), arrival]));
  // In this order, a message that is being purged is found in one or the other.
  for (const table of [receivedMails, purgedMails]) {
    const known = await services.db
      .select({ fingerprint: table.fingerprint })
      .from(table)
      .where(and(eq(table.mailboxId, mailboxId), inArray(table.fingerprint, [...unseen.keys()])));
    for (const { fingerprint } of known) unseen.delete(fingerprint);
  }
  if (unseen.size > 0) await add(services, mailboxId, [...unseen]);
}

/** The one way into an inbox. Resolves to the ids of the messages that it added. */
async function add(
  services: Services,
  mailboxId: number,
  arrivals: [fingerprint: string, arrival: Arrival][],
): Promise<number[]> {
  const prepared: Prepared[] = [];
  for (let from = 0; from < arrivals.length; from += PREPARED_AT_ONCE) {
    const some = arrivals.slice(from, from + PREPARED_AT_ONCE);
    prepared.push(...(await Promise.all(some.map((entry) => prepare(services, ...entry)))));
  }
  const ids = await services.db.transaction((tx) => insert(tx, services, mailboxId, prepared));
  for (const { files } of prepared.filter(({ fingerprint }) => !ids.has(fingerprint))) {
    for (const { blob } of files) await services.blobs.remove(blob);
  }
  return [...ids.values()];
}

async function prepare(
  services: Services,
  fingerprint: string,
  arrival: Arrival,
): Promise<Prepared> {
  const mail = arrival.parsed ?? (await parseMail(arrival.raw));
  return { fingerprint, arrival, mail, files: await storeParts(services, mail, arrival) };
}

/** Resolves to the new rows' ids by fingerprint. */
async function insert(
  tx: Tx,
  services: Services,
  mailboxId: number,
  prepared: Prepared[],
): Promise<Map<string, number>> {
  const values = prepared.map(({ fingerprint, mail, arrival }) => ({
    ...rowOf(services, mail, arrival),
    mailboxId,
    fingerprint,
  }));
  const rows = await tx.insert(receivedMails).values(values).onConflictDoNothing().returning();
  const bodies: (typeof receivedBodies.$inferInsert)[] = [];
  for (const { fingerprint, mail, arrival, files } of prepared) {
    const row = rows.find((added) => added.fingerprint === fingerprint);
    if (!row) continue;
    const searched = storable(mail.text.slice(0, LONGEST_SEARCHED_TEXT));
    const text = [row.fromName, row.fromAddress, row.subject, row.attachmentNames, searched];
    bodies.push({ mailId: row.id, mailboxId, html: mail.html, text: text.join('\n') });
    await attachFiles(tx, services, { kind: RECEIVED_MAIL, id: row.id }, files);
    await matchBounce(tx, services, mailboxId, mail, arrival.raw);
    if (arrival.isNews && !row.isRead) await announceMail(tx, services, row);
  }
  if (bodies.length > 0) await tx.insert(receivedBodies).values(bodies);
  await publish(tx, inboxChanged, [mailboxId]);
  return new Map(rows.map(({ fingerprint, id }) => [fingerprint, id]));
}

/** Blind to line endings, which differ between a server's copy and a saved file. */
function fingerprintOf(raw: Buffer): string {
  const text = raw.toString('latin1').replaceAll('\r', '').trimEnd();
  return createHash('sha256').update(text, 'latin1').digest('base64url');
}

/** The raw bytes are kept too: for download, and so that a later version can read them better. */
async function storeParts(
  { blobs }: Services,
  mail: ReadMail,
  { raw, parsed }: Arrival,
): Promise<NewFile[]> {
  const source = { key: randomKey(), name: 'message.eml', mediaType: 'message/rfc822', bytes: raw };
  const whole = parsed ? [] : [{ ...source, purpose: 'source' as const }];
  const files: NewFile[] = [];
  for (const { bytes, ...part } of [...mail.parts, ...whole]) {
    files.push({ ...part, size: bytes.length, blob: await blobs.put(bytes) });
  }
  return files;
}

function rowOf(
  { clock }: Services,
  mail: ReadMail,
  { isRead = false, arrivedAt }: Arrival,
): Omit<typeof receivedMails.$inferInsert, 'mailboxId' | 'fingerprint'> {
  const { messageId, ancestors, from, replyTo, to, cc, subject, date } = mail;
  const attachments = mail.parts.filter((part) => part.purpose === 'attachment');
  // A date in the future would keep a mail at the top of the inbox.
  const isBelievable = date !== undefined && date < clock.after(DAY);
  return {
    ...{ messageId, ancestors, replyTo, to, cc, subject, isRead },
    fromName: from.name,
    fromAddress: from.address,
    preview: previewOf(mail.text),
    attachmentNames: attachments.map((part) => part.name).join('\n'),
    sentAt: isBelievable ? date : (arrivedAt ?? clock.now()),
    storedAt: clock.now(),
  };
}
