import { eq, inArray } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { FESTIVALS, type Festival } from '@/lib/common/festivals';
import { GreetingType, MessageType, paragraphsOf } from '@/lib/common/greeting-words';
import { noticeGroups } from '../chat/public';
import {
  greetingGroups,
  greetingOptOuts,
  greetings,
  greetingTemplates,
  lifeEvents,
} from './tables';

const { birthday, festival, event } = GreetingType;
const { text, link } = MessageType;

const FESTIVAL_WORDS: Partial<Record<Festival, string>> = {
  christmas: '圣诞快乐！前台备了姜饼和热可可，欢迎来取。',
  nationalDay: '国庆快乐！出行注意安全，假期好好休息。',
  midAutumn: '月圆人团圆。月饼已放在各位工位上，中秋快乐！',
  dragonBoat: '端午安康！甜粽咸粽，茶水间都有。',
  labourDay: '感谢每一位认真工作的你，劳动节快乐！',
  lantern: '元宵节快乐！下午三点，茶水间有汤圆和灯谜。',
  newYear: '新的一年开始了。感谢大家过去一年的付出，元旦快乐！',
};

const BIRTHDAY_WORDS =
  '今天有 {{birthdayCount}} 位同事过生日：{{userName}}。\n生日快乐，愿新的一岁平安顺遂！';

type Listed = Omit<typeof greetings.$inferInsert, 'userId' | 'createdAt'>;

const GREETINGS: Listed[] = [
  { type: birthday, msgType: text, sendTime: '09:00', title: '生日快乐', content: BIRTHDAY_WORDS },
  ...Object.entries(FESTIVAL_WORDS).map(([key, content]) => ({
    type: festival,
    msgType: text,
    sendTime: '09:00',
    title: FESTIVALS[key as Festival].zh,
    content,
  })),
  {
    type: festival,
    msgType: link,
    sendTime: '00:00',
    title: FESTIVALS.springFestival.zh,
    abstractText: '给每一位星河人的新春家书',
    content: paragraphsOf(
      '各位同事：\n过去一年辛苦了。愿大家和家人吃一顿热闹的年夜饭，新春快乐，万事如意！\n人力资源部',
    ),
  },
  {
    type: event,
    eventKind: 'marriage',
    msgType: link,
    sendTime: '00:00',
    title: '新婚快乐',
    abstractText: '愿你们相知相守，岁岁欢喜。',
    content: paragraphsOf(
      '亲爱的{{userName}}：\n得知喜讯，大家都为你高兴。愿你们往后的日子里彼此照亮，把平常的每一天都过得有滋有味。\n星河示例科技全体同事',
    ),
  },
  {
    type: event,
    eventKind: 'birth',
    msgType: text,
    sendTime: '09:00',
    title: '喜得宝宝',
    content: '愿宝宝健康成长，全家幸福！',
  },
];

const TEMPLATES = [
  { type: birthday, title: '生日 · 热闹', content: BIRTHDAY_WORDS },
  { type: birthday, title: '生日 · 简洁', content: '{{userName}}，生日快乐！' },
  { type: festival, title: '节日 · 通用', content: '节日快乐！愿大家和家人度过愉快的一天。' },
  { type: event, title: '婚育 · 通用', content: '{{userName}}家有喜事，一起送上祝福吧！' },
];

async function fill(tx: Tx, { clock }: Services): Promise<void> {
  const createdAt = clock.now();
  const idOf = async (loginName: string): Promise<number> =>
    only(await tx.select().from(users).where(eq(users.loginName, loginName))).id;
  const userId = await idOf('hr');
  const groups = await tx
    .select()
    .from(noticeGroups)
    .where(inArray(noticeGroups.name, ['星河全员群', '研发中心', '市场销售部']));
  const added = await tx
    .insert(greetings)
    .values(GREETINGS.map((listed) => ({ ...listed, userId, createdAt })))
    .returning();
  for (const { id: groupId } of groups) {
    await tx.insert(greetingGroups).values(added.map(({ id }) => ({ greetingId: id, groupId })));
  }
  await tx.insert(greetingTemplates).values(TEMPLATES.map((listed) => ({ ...listed, createdAt })));

  // The marriage is today and greeted at 00:00, so something arrives whenever the demo is started.
  const today = clock.today();
  await tx.insert(lifeEvents).values([
    { userId: await idOf('feng.zhuying'), kind: 'marriage', date: today, greetDate: today },
    {
      userId: await idOf('manager'),
      kind: 'birth',
      date: dayAfter(today, -4),
      greetDate: dayAfter(today, 3),
    },
  ]);
  await tx.insert(greetingOptOuts).values({ userId: await idOf('fei.luoxia'), createdAt });
}

export async function addGreetingsDemo(services: Services): Promise<undefined> {
  await installOnce(services.db, 'demo:greetings', (tx) => fill(tx, services));
}
