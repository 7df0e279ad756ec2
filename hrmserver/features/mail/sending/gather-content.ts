import type * as z from 'zod';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, tooLarge } from '@/hrmserver/platform/refusal';
import {
  copyOf,
  fileUrl,
  findReadableFile,
  keyInUrl,
  type NewFile,
} from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { formatSize } from '@/lib/common/file-size';
import { id } from '@/lib/contract/fields';
import { URL_SEPARATOR } from '@/lib/contract/mail';
import type { outgoingMail } from '@/lib/contract/mail-sending';
import { storable } from '../parsing/parse-mail';
import { sanitise } from '../parsing/sanitise';

type Form = z.output<typeof outgoingMail>;

const MOST_FILES = 200;

/** The mail's clean HTML, and its own copy of each file that it attaches or shows. */
export async function gatherContent(
  caller: SignedIn,
  form: Form,
): Promise<{ html: string; files: NewFile[] }> {
  const references = attachmentReferences(form);
  if (references.length > 2 * MOST_FILES) throw tooManyFiles();
  // A client may name one upload both by id and by address.
  const attached = new Map<number, StoredFile>();
  for (const reference of references) {
    const file = await findReadableFile(caller, reference);
    attached.set(file.id, file);
  }
  if (attached.size > MOST_FILES) throw tooManyFiles();

  const { html, pictures } = await gatherText(caller, form.content);
  const files = [...[...attached.values()].map((file) => copyOf(file, 'attachment')), ...pictures];
  checkSize(files, caller.settings.uploadLimits.mailAttachments);
  return { html, files };
}

/** Clean HTML that shows its own copies of the stored pictures, which the writer must be able to read. */
export async function gatherText(
  caller: SignedIn,
  content: string,
): Promise<{ html: string; pictures: NewFile[] }> {
  const shown = new Set<string>();
  const clean = sanitise(content, {
    keepStyleSheets: false,
    resolvePicture(address) {
      if (!keyInUrl(address)) return undefined;
      shown.add(address);
      return address;
    },
  });
  if (shown.size > MOST_FILES) throw tooManyFiles();
  const pictures = new Map<string, NewFile>();
  for (const address of shown) {
    const file = await findReadableFile(caller, { key: keyInUrl(address) ?? '' });
    pictures.set(address, copyOf(file, 'inline'));
  }
  const html = sanitise(clean, {
    keepStyleSheets: false,
    resolvePicture(address) {
      const picture = pictures.get(address);
      return picture && fileUrl(picture);
    },
  });
  return { html: storable(html), pictures: [...pictures.values()] };
}

function attachmentReferences(form: Form): ({ id: number } | { key: string })[] {
  const ids = form.attachmentIds.split(',').filter((text) => text.trim() !== '');
  const urls = form.attachments.split(URL_SEPARATOR).filter((text) => text.trim() !== '');
  const unknown = {
    zh: '附件必须先上传到本系统，或来自被转发的邮件',
    en: 'An attachment must be uploaded here first, or come from the mail being forwarded',
  };
  return [
    ...urls.map((url) => {
      const key = keyInUrl(url.trim());
      if (!key) throw badValue('attachments', unknown);
      return { key };
    }),
    ...ids.map((text) => {
      const parsed = id.safeParse(text);
      if (!parsed.success) throw badValue('attachmentIds', unknown);
      return { id: parsed.data };
    }),
  ];
}

function checkSize(files: NewFile[], limit: number): void {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  if (total <= limit) return;
  throw tooLarge({
    zh: `附件共 ${formatSize(total)}，不能超过 ${formatSize(limit)}`,
    en: `The attachments come to ${formatSize(total)}, and the limit is ${formatSize(limit)}`,
  });
}

function tooManyFiles(): Error {
  return tooLarge({
    zh: `一封邮件最多带 ${MOST_FILES} 个附件或图片`,
    en: `A mail can have at most ${MOST_FILES} attachments or pictures`,
  });
}
