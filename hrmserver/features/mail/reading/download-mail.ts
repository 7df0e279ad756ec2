import type { SignedIn } from '@/hrmserver/platform/http/route';
import { refused } from '@/hrmserver/platform/refusal';
import { cleanFileName } from '@/hrmserver/platform/storage/file-names';
import { fileResponse } from '@/hrmserver/platform/storage/file-response';
import { findFilesOf } from '@/hrmserver/platform/storage/files';
import { RECEIVED_MAIL } from '../policy';
import type { ReceivedMail } from '../tables';

/** Sixty Chinese characters are 180 bytes, and file systems allow 255. */
const LONGEST_NAME = 60;

/** The bytes that arrived, named after the subject. */
export async function emlResponse({ db, blobs }: SignedIn, mail: ReceivedMail): Promise<Response> {
  const [source] = (await findFilesOf(db, RECEIVED_MAIL, [mail.id], 'source')).get(mail.id) ?? [];
  if (!source) {
    throw refused({
      zh: '这封邮件过大，只保存了邮件头，请到邮件服务器上下载',
      en: 'Only the headers of this large message are kept; download it from the mail server',
    });
  }
  const title = mail.subject.replace(/[:*?"<>|\s]+/g, ' ').trim() || 'message';
  const name = cleanFileName(`${[...title].slice(0, LONGEST_NAME).join('')}.eml`);
  return fileResponse(blobs, { ...source, name }, { download: true });
}
