import { readFile } from 'node:fs/promises';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import { badValue, tooLarge } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { formatSize } from '@/lib/common/file-size';
import { splitMailFile } from '../parsing/mail-files';
import { LARGEST_MAIL } from '../parsing/parse-mail';
import { storeMail, type Stored } from './store-mail';

/** What the slowest set-up stores well within a call's ten minutes. */
const MOST_MESSAGES = 10_000;

const PROBLEMS = {
  empty: { zh: '是空文件', en: 'is empty' },
  outlook: {
    zh: '是 Outlook 或 Office 格式的文件，请将邮件另存为 .eml 后再导入',
    en: 'is an Outlook or Office file; save the message as .eml and import that',
  },
  zip: {
    zh: '是压缩包或文档，请导入其中的 .eml 或 mbox 文件',
    en: 'is an archive or a document; import the .eml or mbox files themselves',
  },
  other: { zh: '不是邮件文件（.eml 或 mbox）', en: 'is not a mail file (.eml or mbox)' },
};

/** Every file is checked before any message is stored. */
export async function importMailFiles(
  services: Services,
  mailboxId: number,
  uploads: Upload[],
): Promise<Stored[]> {
  const files: Buffer[][] = [];
  for (const upload of uploads) files.push(await readMessages(upload));
  const messages = files.flat();
  if (messages.length > MOST_MESSAGES) {
    throw tooLarge({
      zh: `一次最多导入 ${MOST_MESSAGES} 封邮件，这些文件中有 ${messages.length} 封`,
      en: `At most ${MOST_MESSAGES} messages can be imported at once; these hold ${messages.length}`,
    });
  }
  const stored: Stored[] = [];
  for (const raw of messages) stored.push(await storeMail(services, mailboxId, { raw }));
  return stored;
}

async function readMessages({ name, path }: Upload): Promise<Buffer[]> {
  const file = splitMailFile(await readFile(path));
  if ('problem' in file) {
    const { zh, en } = PROBLEMS[file.problem];
    throw badValue('file', { zh: `“${name}”${zh}`, en: `"${name}" ${en}` });
  }
  if (file.messages.some((message) => message.length > LARGEST_MAIL)) {
    const limit = formatSize(LARGEST_MAIL);
    throw tooLarge({
      zh: `“${name}”中有超过 ${limit} 的邮件`,
      en: `"${name}" holds a message larger than ${limit}`,
    });
  }
  return file.messages;
}
