import { eq } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import type { Status, Visibility } from '@/lib/contract/suggestions';
import { hashOfReceipt } from './anonymity';
import { boxes, handlers, replies, suggestions, votes } from './tables';

interface Listed {
  /** A login name, or none for an anonymous one. */
  by?: string;
  title: string;
  content: string;
  daysAgo: number;
  visibility: Visibility;
  votes?: number;
  answer?: [Status, string];
}

const BOXES: { name: string; description: string; handledBy: string[]; listed: Listed[] }[] = [
  {
    name: '办公与福利',
    description: '办公环境、餐饮、班车、活动和福利。',
    handledBy: ['hr', 'chu.xiaoman'],
    listed: [
      {
        by: 'xie.yunfan',
        title: '给工位配升降桌',
        content: '久坐的同事不少，建议先在研发中心试点二十张升降桌，按需申请。',
        daysAgo: 40,
        visibility: 'public',
        votes: 31,
        answer: ['adopted', '已列入下季度采购，届时开放申请。'],
      },
      {
        title: '下午茶增加无糖选项',
        content: '现在的下午茶以奶茶和蛋糕为主，希望每周有一两天提供水果或无糖饮品。',
        daysAgo: 21,
        visibility: 'public',
        votes: 18,
        answer: ['answered', '从下周起，周二和周四改为水果和无糖茶。'],
      },
      {
        by: 'fan.chenguang',
        title: '增开一班晚间班车',
        content: '发布日经常晚于末班车，能否在 21:00 增开一班到地铁站？',
        daysAgo: 12,
        visibility: 'public',
        votes: 9,
        answer: ['declined', '乘车人数还不足以增开一班。21:00 之后下班可以报销打车费。'],
      },
      {
        by: 'staff',
        title: '三层增加一间电话亭',
        content: '会议室常被一个人的线上会议占用，建议增加一间单人电话亭。',
        daysAgo: 2,
        visibility: 'pending',
      },
    ],
  },
  {
    name: '总经理信箱',
    description: '对公司经营和管理的意见，或不便向部门反映的问题。',
    handledBy: ['shen.xinghe', 'gu.qinglan'],
    listed: [
      {
        title: '希望全员大会留出提问时间',
        content: '建议会前收集问题，会上留二十分钟作答。',
        daysAgo: 9,
        visibility: 'private',
        answer: ['adopted', '好建议，从下一次全员大会开始。'],
      },
    ],
  },
];

async function addBox(
  tx: Tx,
  { clock }: Services,
  { handledBy, listed, ...values }: (typeof BOXES)[number],
): Promise<void> {
  const people = await tx.select().from(users).where(eq(users.status, 'active')).orderBy(users.id);
  const idOf = (login?: string): number => only(people.filter((one) => one.loginName === login)).id;
  const { id: boxId } = only(await tx.insert(boxes).values(values).returning());
  await tx.insert(handlers).values(handledBy.map((login) => ({ boxId, userId: idOf(login) })));

  for (const { by, daysAgo, votes: voters = 0, answer, ...text } of listed) {
    const day = dayAfter(clock.today(), -daysAgo);
    const [status, content] = answer ?? [];
    const author = by
      ? { authorId: idOf(by), createdAt: clock.startOf(`${day} 15:20:00`) }
      : { receiptHash: hashOfReceipt(`DEMO-${daysAgo}`), createdAt: clock.startOf(day) };
    const row = {
      ...text,
      ...author,
      boxId,
      status,
      aboutIds: [],
      dueDate: answer ? null : dayAfter(day, 7),
    };
    const { id: suggestionId } = only(await tx.insert(suggestions).values(row).returning());
    if (answer) {
      const createdAt = clock.startOf(`${dayAfter(day, 3)} 10:05:00`);
      await tx.insert(replies).values({
        suggestionId,
        kind: 'handler',
        userId: idOf(handledBy[0]),
        content,
        status,
        createdAt,
      });
    }
    if (voters > 0)
      await tx
        .insert(votes)
        .values(people.slice(-voters).map(({ id }) => ({ suggestionId, userId: id })));
  }
}

export async function addDemoSuggestions(services: Services): Promise<undefined> {
  await installOnce(services.db, 'demo:suggestions', async (tx) => {
    for (const box of BOXES) await addBox(tx, services, box);
  });
}
