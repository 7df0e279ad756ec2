import { inArray } from 'drizzle-orm';
import type * as z from 'zod';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { findReadableFile, keyInUrl } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { CHAT_SERVICE_NAMES } from '@/lib/common/chat';
import { festivalCalled, FESTIVALS } from '@/lib/common/festivals';
import { formatSize, MB } from '@/lib/common/file-size';
import {
  GreetingType,
  MessageType,
  textOf,
  variablesFor,
  variablesIn,
  type Wording,
} from '@/lib/common/greeting-words';
import { placeOf } from '@/lib/common/template-variables';
import { MAX_GREETING_TEXT, type greetingForm } from '@/lib/contract/greetings';
import { PICTURE_TYPES } from '@/lib/contract/storage';
import { noticeGroups, roomAfter, type NoticeGroup } from '../chat/public';
import { sanitise } from '../mail/public';
import { timeTypeOf } from './find-greetings';
import type { Greeting } from './tables';

export type GreetingForm = z.output<typeof greetingForm>;

const MAX_PICTURE_BYTES = 5 * MB;
const MAX_PICTURES_IN_TEXT = 20;
const PICTURE = /^image\/(jpeg|png|gif|bmp)$/;

/** A text must leave room for one long name. More names make more messages. */
const LONG_NAME = '名'.repeat(20);

export interface CheckedGreeting {
  values: Omit<Greeting, 'id' | 'userId' | 'createdAt' | 'version'>;
  groups: NoticeGroup[];
  /** Absent where they are to stay as they are. */
  pictures?: StoredFile[];
  /** By what stands for each in the text, until the greeting has a copy with its own address. */
  picturesInText: Map<string, StoredFile>;
}

export function requireKnownVariables(field: string, text: string, type: number): void {
  const unknown = variablesIn(text).find((name) => !variablesFor(type).includes(name));
  if (unknown === undefined) return;
  throw badValue(field, {
    zh: `这类祝福没有变量 ${placeOf(unknown)}`,
    en: `This kind of greeting has no variable ${placeOf(unknown)}`,
  });
}

function titleOf({ type, title }: GreetingForm): string {
  if (type !== GreetingType.festival) return title;
  const festival = festivalCalled(title);
  if (festival) return FESTIVALS[festival].zh;
  const all = Object.values(FESTIVALS);
  throw badValue('title', {
    zh: `应为以下节日之一：${all.map(({ zh }) => zh).join('、')}`,
    en: `Must be one of these festivals: ${all.map(({ en }) => en).join(', ')}`,
  });
}

async function groupsOf({ db }: SignedIn, groupToken: string): Promise<NoticeGroup[]> {
  const handles = new Set(groupToken.split(/\s*,\s*/).filter(Boolean));
  const groups = await db
    .select()
    .from(noticeGroups)
    .where(inArray(noticeGroups.handle, [...handles]))
    .orderBy(noticeGroups.id);
  if (groups.length === handles.size) return groups;
  throw badValue('groupToken', {
    zh: '有通知群不存在或已被删除，请重新选择',
    en: 'One of the groups does not exist or has been deleted; choose again',
  });
}

function requireRoom(wording: Wording, type: number, groups: NoticeGroup[]): void {
  if (wording.content.length > MAX_GREETING_TEXT) {
    throw badValue('content', {
      zh: `文本不能超过 ${MAX_GREETING_TEXT} 个字符`,
      en: `A text can have at most ${MAX_GREETING_TEXT} characters`,
    });
  }
  const kind = type === GreetingType.festival ? 'festival' : 'birth';
  const longest = textOf(wording, { kind, names: [LONG_NAME], count: 1000 });
  for (const { service } of groups) {
    const excess = -roomAfter(service, longest);
    if (excess <= 0) continue;
    const { zh, en } = CHAT_SERVICE_NAMES[service];
    throw badValue('content', {
      zh: `内容比${zh}允许的长度多 ${excess} 字节（约 ${Math.ceil(excess / 3)} 个汉字），请缩短或改用链接`,
      en: `The text is ${excess} bytes longer than ${en} takes; shorten it or make it a link`,
    });
  }
}

function requirePicture(field: string, file: StoredFile): StoredFile {
  if (PICTURE.test(file.mediaType)) return file;
  const types = PICTURE_TYPES.join('/');
  throw badValue(field, {
    zh: `文件格式不正确, 请上传${types}格式文件!`,
    en: `Wrong file format. Please upload ${types} files.`,
  });
}

async function picturesOf(caller: SignedIn, form: GreetingForm): Promise<StoredFile[] | undefined> {
  if (form.type !== GreetingType.festival && form.msgType !== MessageType.link) return [];
  if (!form.storageList) return undefined;
  const pictures: StoredFile[] = [];
  for (const id of new Set(form.storageList.map(({ storageId }) => storageId))) {
    pictures.push(requirePicture('storageList', await findReadableFile(caller, { id })));
  }
  if (pictures.every(({ size }) => size <= MAX_PICTURE_BYTES)) return pictures;
  const most = formatSize(MAX_PICTURE_BYTES);
  throw badValue('storageList', {
    zh: `上传文件大小不能超过 ${most}!`,
    en: `A picture can have at most ${most}`,
  });
}

async function pageTextOf(
  caller: SignedIn,
  content: string,
): Promise<[string, Map<string, StoredFile>]> {
  const keys = new Set<string>();
  const html = sanitise(content, {
    keepStyleSheets: false,
    resolvePicture(source) {
      const key = keyInUrl(source);
      if (key) keys.add(key);
      return key && `stored-picture-${key}`;
    },
  });
  if (!/<img\b/.test(html) && !html.replace(/<[^>]*>/g, '').trim()) {
    throw badValue('content', { zh: '内容不能为空', en: 'The text is required' });
  }
  if (keys.size > MAX_PICTURES_IN_TEXT) {
    throw badValue('content', {
      zh: `正文最多 ${MAX_PICTURES_IN_TEXT} 张图片`,
      en: `The text can have at most ${MAX_PICTURES_IN_TEXT} pictures`,
    });
  }
  const pictures = new Map<string, StoredFile>();
  for (const key of keys) {
    pictures.set(
      `stored-picture-${key}`,
      requirePicture('content', await findReadableFile(caller, { key })),
    );
  }
  return [html, pictures];
}

export async function checkGreeting(
  caller: SignedIn,
  form: GreetingForm,
): Promise<CheckedGreeting> {
  const { type, msgType, excuteTime, excuteTimeType = timeTypeOf(excuteTime) } = form;
  if (excuteTimeType !== timeTypeOf(excuteTime)) {
    throw badValue('excuteTime', {
      zh: '执行时间类型 1 对应 09:00，2 对应 00:00',
      en: 'Time type 1 goes with 09:00, and 2 with 00:00',
    });
  }
  const isLink = msgType === MessageType.link;
  const [content, picturesInText] = isLink
    ? await pageTextOf(caller, form.content)
    : [form.content, new Map<string, StoredFile>()];
  const values = {
    type,
    msgType,
    content,
    title: titleOf(form),
    abstractText: isLink ? form.abstractText : '',
    sendTime: excuteTime,
    eventKind: type === GreetingType.event ? form.eventKind : '',
  };
  for (const field of ['title', 'abstractText', 'content'] as const) {
    requireKnownVariables(field, values[field], type);
  }
  const groups = await groupsOf(caller, form.groupToken);
  if (!isLink) requireRoom(values, type, groups);
  return { values, groups, picturesInText, pictures: await picturesOf(caller, form) };
}
