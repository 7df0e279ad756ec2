import { createHash } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import { publish } from '@/hrmserver/platform/events';
import type { Services } from '@/hrmserver/platform/services';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { attachFiles, type NewFile } from '@/hrmserver/platform/storage/files';
import { inboxChanged } from '../live';
import { parseMail, storable, type ReadMail } from '../parsing/parse-mail';
import { RECEIVED_MAIL } from '../policy';
import { receivedBodies, receivedMails } from '../tables';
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

const PREVIEW_LENGTH = 120;

/** The one way into an inbox. A message that is already there is left as it is. */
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

  const mail = arrival.parsed ?? (await parseMail(arrival.raw));
  const files = await storeParts(services, mail, arrival.raw);
  const id = await services.db.transaction(async (tx) => {
    const [row] = await tx
      .insert(receivedMails)
      .values({ ...rowOf(services, mail, arrival), mailboxId, fingerprint })
      .onConflictDoNothing()
      .returning();
    if (!row) return undefined;
    await tx.insert(receivedBodies).values({ mailId: row.id, html: mail.html, text: mail.text });
    await attachFiles(tx, services, { kind: RECEIVED_MAIL, id: row.id }, files);
    if (arrival.isNews && !row.isRead) await announceMail(tx, services, row);
    await publish(tx, inboxChanged, [mailboxId]);
    return row.id;
  });
  if (id !== undefined) return { id, isNew: true };

  // Someone else stored it meanwhile.
  for (const { blob } of files) await services.blobs.remove(blob);
  return storeMail(services, mailboxId, arrival);
}

/** Blind to line endings, which differ between a server's copy and a saved file. */
function fingerprintOf(raw: Buffer): string {
  const text = raw.toString('latin1').replaceAll('\r', '').trimEnd();
  return createHash('sha256').update(text, 'latin1').digest('base64url');
}

/** The raw bytes are kept too, so that a later version can read them better. */
async function storeParts({ blobs }: Services, mail: ReadMail, raw: Buffer): Promise<NewFile[]> {
  const source = { key: randomKey(), name: 'message.eml', mediaType: 'message/rfc822', bytes: raw };
  const files: NewFile[] = [];
  for (const { bytes, ...part } of [...mail.parts, { ...source, purpose: 'source' as const }]) {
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
  const words = mail.text
    .trimStart()
    .slice(0, 10 * PREVIEW_LENGTH)
    .replace(/\s+/g, ' ');
  // A date in the future would keep a mail at the top of the inbox.
  const isBelievable = date !== undefined && date < clock.after(DAY);
  return {
    ...{ messageId, ancestors, replyTo, to, cc, subject, isRead },
    fromName: from.name,
    fromAddress: from.address,
    preview: storable(words.slice(0, PREVIEW_LENGTH)).trim(),
    attachmentNames: attachments.map((part) => part.name).join('\n'),
    sentAt: isBelievable ? date : (arrivedAt ?? clock.now()),
    storedAt: clock.now(),
  };
}
