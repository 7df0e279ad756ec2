// The page that a card opens. Its reader is in a chat app, so its address is the only credential.
import { and, eq, gt } from 'drizzle-orm';
import { handleOpen, type Route } from '@/hrmserver/platform/http/route';
import { notFound } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { fileResponse } from '@/hrmserver/platform/storage/file-response';
import { fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { dayAfter } from '@/lib/common/days';
import { escapeHtml } from '@/lib/common/escape-html';
import {
  fillIn,
  headingFor,
  isCoverPicture,
  MessageType,
  paragraphsOf,
  type cardOf,
  type Subject,
} from '@/lib/common/greeting-words';
import { BASE_PATH, PORTAL_API_PREFIX } from '@/lib/common/paths';
import { getGreetingPage, getGreetingPicture } from '@/lib/contract/greeting-plan';
import { GREETING, GREETING_TEXT } from './find-greetings';
import { greetings, greetingsSent, type Greeting } from './tables';

const OPEN_FOR_DAYS = 30;
const PAGE = { zh: '祝福', en: 'greeting' };

function picturePath(pageKey: string, { key }: StoredFile): string {
  return `${PORTAL_API_PREFIX}/open/greeting/${pageKey}/${key}`;
}

export function pageOf(
  { settings }: Services,
  pageKey: string,
  pictures: StoredFile[],
): Parameters<typeof cardOf>[2] {
  const cover = pictures.find(({ name }) => isCoverPicture(name));
  return {
    url: `${settings.publicUrl}${BASE_PATH}/open/greeting/${pageKey}`,
    pictureUrl: cover && settings.publicUrl + picturePath(pageKey, cover),
    hasPictures: pictures.length > 0,
  };
}

interface Page {
  greeting: Greeting;
  subject: Subject;
  date: string;
  listed: StoredFile[];
  inText: StoredFile[];
}

/** It shows the greeting as it now stands, so a slip can be put right after the card has gone. */
async function requirePage({ db, clock }: Services, key: string): Promise<Page> {
  const [found] = await db
    .select({ greeting: greetings, subject: greetingsSent.subject, date: greetingsSent.date })
    .from(greetingsSent)
    .innerJoin(greetings, eq(greetings.id, greetingsSent.greetingId))
    .where(
      and(
        eq(greetingsSent.pageKey, key),
        gt(greetingsSent.date, dayAfter(clock.today(), -OPEN_FOR_DAYS)),
      ),
    );
  if (!found) throw notFound(PAGE);
  const { id } = found.greeting;
  const filesOf = async (kind: string): Promise<StoredFile[]> =>
    (await findFilesOf(db, kind, [id], 'attachment')).get(id) ?? [];
  return { ...found, listed: await filesOf(GREETING), inText: await filesOf(GREETING_TEXT) };
}

export const pageRoutes: Route[] = [
  handleOpen(getGreetingPage, async (caller) => {
    const { key } = caller.input;
    const { greeting, subject, date, listed, inText } = await requirePage(caller, key);
    const { title, content, msgType } = greeting;
    const html = inText.reduce(
      (text, file) => text.replaceAll(fileUrl(file), picturePath(key, file)),
      msgType === MessageType.link ? content : paragraphsOf(content),
    );
    return {
      title: fillIn(title, subject),
      heading: headingFor(subject, title, content),
      html: fillIn(html, subject, escapeHtml),
      date,
      pictureUrls: listed.map((file) => picturePath(key, file)),
    };
  }),

  handleOpen(getGreetingPicture, async (caller) => {
    const { listed, inText } = await requirePage(caller, caller.input.key);
    const file = [...listed, ...inText].find(({ key }) => key === caller.input.picture);
    if (!file) throw notFound({ zh: '图片', en: 'picture' });
    return fileResponse(caller.blobs, file, { download: false });
  }),
];
