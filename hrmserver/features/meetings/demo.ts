import { eq, ne } from 'drizzle-orm';
import { demoCaller } from '@/hrmserver/features/approvals/public';
import { findLikelyWorkdays } from '@/hrmserver/features/calendar/public';
import { recordings } from '@/hrmserver/features/recordings/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { roomForm } from '@/lib/contract/meeting-rooms';
import { createMeeting } from '@/lib/contract/meetings';
import { saveItem } from './action-items';
import { book } from './book';
import { rate } from './ratings';
import { link, writeMinutes } from './record';
import { attendees, rooms } from './tables';

const ROOMS = [
  {
    name: '春分',
    place: '示例大厦 12 层',
    seats: 8,
    equipment: ['screen', 'whiteboard'],
    opensAt: '07:00',
    closesAt: '23:00',
  },
  {
    name: '夏至',
    place: '示例大厦 12 层',
    seats: 12,
    equipment: ['screen', 'video', 'whiteboard'],
  },
  {
    name: '秋分',
    place: '示例大厦 12 层',
    seats: 4,
    equipment: ['whiteboard'],
    longestMinutes: 120,
  },
  { name: '冬至', place: '示例大厦 15 层', seats: 6, equipment: ['screen', 'video'] },
  {
    name: '星河厅',
    place: '示例大厦 15 层',
    seats: 60,
    equipment: ['projector', 'video', 'microphone'],
    needsApproval: true,
  },
];

const MINUTES = `一、上个迭代按计划上线，线上没有新增故障。
二、报表导出偏慢，下个迭代优先处理。
三、值班表从下月起改为每周轮换。`;

const WEEKS_BACK = 3;

export async function addDemoMeetings(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:meetings')) return;
  await writeFact(db, 'demo:meetings', 'installed');
  const made = await db
    .insert(rooms)
    .values(ROOMS.map((room, at) => roomForm.parse({ ...room, sort: at * 10 })))
    .returning();
  const people = await db.select().from(users);
  const idOf = (login: string): number =>
    people.find(({ loginName }) => loginName === login)?.id ?? 0;
  const today = clock.today();
  const { workdays } = await findLikelyWorkdays(
    db,
    dayAfter(today, -7 * WEEKS_BACK),
    dayAfter(today, 21),
  );
  const [past, ahead] = [
    workdays.filter((day) => day < today),
    workdays.filter((day) => day > today),
  ];

  const hold = async (
    logins: string,
    title: string,
    room: number,
    day: string | undefined,
    hours: string,
    more: object = {},
  ): Promise<number> => {
    const [organiser = '', ...others] = logins.split(' ');
    const [startTime, endTime] = hours.split('-').map((hour) => `${day} ${hour}`);
    const wanted = {
      title,
      roomId: made[room]?.id,
      startTime,
      endTime,
      attendeeIds: others.map(idOf),
      ...more,
    };
    const hoursAgo = day === ahead[4] ? 5 : (7 * WEEKS_BACK + 1) * 24;
    return book(
      await demoCaller(services, organiser, hoursAgo),
      createMeeting.request.parse(wanted),
    );
  };
  const until = dayAfter(today, 21);
  const weekly = { repeat: 'weekly', until };
  await hold('manager staff xie.yunfan zou.mingxi', '研发站会', 1, past[0], '09:30-10:00', {
    repeat: 'workdays',
    until,
  });
  await hold('hr recruiter payroll chu.xiaoman', '人事周会', 3, past[1], '10:00-11:30', weekly);
  await hold(
    'lian.changfeng lei.beichen yin.jiangnan',
    '销售例会',
    1,
    past[2],
    '14:00-16:00',
    weekly,
  );
  await hold('liu.yanbo bao.caihong shi.qingtai', '设计评审', 3, past[3], '15:00-17:00', weekly);
  await hold('manager staff', '一对一沟通', 2, past[4], '16:30-17:00', {
    ...weekly,
    isPrivate: true,
  });
  await hold('hua.lixia fang.mangzhong ren.xiaoshu', '测试用例评审', 0, past[0], '14:00-15:30', {
    repeat: 'workdays',
    until: past.at(-1),
  });
  await hold('finance tao.zhiqiu jiang.hanlu', '月度结账沟通', 2, today, '11:00-12:00');
  await hold('an.nuanyang yue.hefeng', '客户回访准备', 3, today, '13:30-14:30');
  await hold('fan.chenguang staff peng.xiyan', '接口联调', 1, ahead[0], '16:30-18:00', {
    agenda: '对齐订单接口的字段与错误码。',
  });
  await hold('an.nuanyang yue.hefeng fu.ganlin', '客户答谢会彩排', 4, ahead[4], '14:00-17:00');

  const id = await hold(
    'manager staff xie.yunfan zou.mingxi yu.songtao',
    '迭代回顾',
    1,
    past.at(-1),
    '11:00-12:00',
    {
      agenda: '回顾上个迭代，确定改进项。',
    },
  );
  await db
    .update(attendees)
    .set({ reply: 'accepted' })
    .where(ne(attendees.userId, idOf('staff')));
  const manager = await demoCaller(services, 'manager', 0);
  await writeMinutes(manager, { id, edition: 0, minutes: MINUTES });
  await saveItem(manager, {
    meetingId: id,
    title: '排查报表导出慢的原因',
    ownerId: idOf('staff'),
    dueDate: ahead[2],
  });
  await saveItem(manager, {
    meetingId: id,
    title: '发布新的值班表',
    ownerId: idOf('xie.yunfan'),
    dueDate: ahead[5],
  });
  const [recording] = await db
    .select()
    .from(recordings)
    .where(eq(recordings.isPublic, true))
    .limit(1);
  if (recording) await link(manager, { id, recordingId: recording.id, isLinked: true });
  await rate(await demoCaller(services, 'xie.yunfan', 0), {
    id,
    purpose: 5,
    pace: 4,
    outcome: 5,
    comment: '结论明确，行动项都有人负责。',
  });
  await rate(await demoCaller(services, 'zou.mingxi', 0), {
    id,
    purpose: 4,
    pace: 3,
    outcome: 4,
    comment: '材料可以提前一天发出来。',
  });
}
