import { buffer } from 'node:stream/consumers';
import type { SendMailOptions } from 'nodemailer';
import type { Services } from '@/hrmserver/platform/services';
import { findFilesOf, keyInUrl } from '@/hrmserver/platform/storage/files';
import { plainAlternative } from '../parsing/html-text';
import { sanitise } from '../parsing/sanitise';
import { SENT_MAIL } from '../policy';
import type { Recipient } from './recipients';
import type { SentMail } from './tables';

const EMBEDDED_PICTURE = /(?<=<img [^>]*src=")data:(image\/\w+);base64,([^"]*)/g;

/** Pictures go as parts of the mail: the reader cannot reach this app, and many block `data:`. */
export async function composeMail(
  { db, blobs }: Services,
  mail: SentMail,
  recipients: Recipient[],
): Promise<SendMailOptions> {
  const attachments: NonNullable<SendMailOptions['attachments']> = [];
  for (const purpose of ['attachment', 'inline'] as const) {
    for (const file of (await findFilesOf(db, SENT_MAIL, [mail.id], purpose)).get(mail.id) ?? []) {
      attachments.push({
        filename: file.name,
        contentType: file.mediaType.startsWith('multipart/') ? undefined : file.mediaType,
        contentDisposition: purpose,
        content: await buffer(await blobs.read(file.blob)),
        cid: purpose === 'inline' ? `${file.key.slice(0, 12)}@hrm` : undefined,
      });
    }
  }
  const html = sanitise(mail.html, {
    keepStyleSheets: false,
    resolvePicture: (address) => `cid:${keyInUrl(address)?.slice(0, 12)}@hrm`,
  }).replace(EMBEDDED_PICTURE, (_, contentType: string, base64: string) => {
    const cid = `pasted-${attachments.length}@hrm`;
    attachments.push({ cid, contentType, content: Buffer.from(base64, 'base64') });
    return `cid:${cid}`;
  });

  const those = (kind: Recipient['kind']): { name: string; address: string }[] =>
    recipients.filter((to) => to.kind === kind).map(({ address }) => ({ name: '', address }));
  return {
    from: { name: mail.senderName, address: mail.senderAddress },
    to: those('to'),
    cc: those('cc'),
    subject: mail.subject,
    date: mail.createdAt,
    inReplyTo: mail.ancestors.at(-1),
    references: mail.ancestors,
    html,
    text: plainAlternative(html),
    attachments,
  };
}
