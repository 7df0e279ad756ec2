import type { Page } from '@playwright/test';
import sharp from 'sharp';
import { sampleCard } from '@/hrmserver/demo/sample-card';
import type { MailServers } from '@/testing/mail-servers';
import { expect } from './fixtures';
import { button, field } from './screens';

export type NextMail = ReturnType<typeof readerOf>;

/** Gives each mail in a Dovecot inbox once, by its subject. */
export function readerOf(mail: MailServers, address: string) {
  const read = new Set<string | undefined>();
  return async (subject: string) => {
    const found = await mail.waitForMail(
      address,
      (one) => !read.has(one.messageId) && one.subject?.includes(subject),
    );
    read.add(found.messageId);
    const text = found.text ?? '';
    return {
      ...found,
      link: /http\S+/.exec(text)?.[0] ?? '',
      code: /验证码：(\d{6})/.exec(text)?.[1] ?? '',
    };
  };
}

export async function enterForm(phone: Page, nextMail: NextMail, subject: string) {
  await phone.goto((await nextMail(subject)).link);
  await button(phone, '发送验证码').click();
  await field(phone, '验证码').fill((await nextMail('您的验证码')).code);
  await button(phone, '进入').click();
  await expect(phone).toHaveURL(/\/entryInfo$/);
}

/** As large as a phone's, and stored on its side as a phone stores it. */
export async function phonePhoto(...lines: string[]) {
  const buffer = await sharp(await sampleCard(...lines))
    .resize(4000)
    .rotate(-90)
    .withMetadata({ orientation: 6 })
    .jpeg({ quality: 100, chromaSubsampling: '4:4:4' })
    .toBuffer();
  const padded = Buffer.concat([buffer, Buffer.alloc(2 ** 20)]);
  return { name: 'IMG_0001.JPG', mimeType: 'image/jpeg', buffer: padded };
}

export async function addPhoto(
  phone: Page,
  kind: string,
  photo: Awaited<ReturnType<typeof phonePhoto>>,
) {
  const chooser = phone.waitForEvent('filechooser');
  await button(phone, `${kind} *`).click();
  await (await chooser).setFiles(photo);
  await expect(phone.getByRole('link', { name: kind })).toBeVisible();
}
