import { eq } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import { installOnce, readFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { files } from '@/hrmserver/platform/storage/tables';
import { chimes } from './chimes';
import { RECORDING } from './find-recordings';
import { checkedAudio, recordings } from './tables';

const SECONDS = 150;

const LISTED = [
  {
    by: 'manager',
    theme: '研发周会',
    tags: ['周会', '研发'],
    notes: '00:10 上周进度回顾\n00:45 发布计划：下周三灰度，周五全量\n01:50 风险与待办',
  },
  {
    by: 'staff',
    theme: '技术分享：数据库索引入门',
    tags: ['培训', '研发'],
    notes: '从 00:20 开始讲 B 树，01:30 是常见的慢查询，02:05 起为问答。',
  },
  {
    by: 'staff',
    theme: '述职练习',
    tags: ['个人'],
    notes: '01:00 之后语速偏快。',
    isPublic: false,
  },
  {
    by: 'hr',
    theme: '新员工入职培训',
    tags: ['培训'],
    notes: '00:05 公司介绍\n01:00 考勤与假期\n02:00 报销流程',
  },
  {
    by: 'finance',
    theme: '季度预算沟通会',
    tags: ['预算'],
    notes: '00:30 各部门汇报\n01:40 下季度安排',
  },
  { by: 'shen.xinghe', theme: '全员大会', tags: ['全员'], notes: '' },
];

export async function addDemoRecordings({ db, clock, blobs }: Services): Promise<undefined> {
  if (await readFact(db, 'demo:recordings')) return;
  const bytes = chimes(SECONDS);
  const audio = { blob: await blobs.put(bytes), size: bytes.length, mediaType: 'audio/wav' };
  await installOnce(db, 'demo:recordings', async (tx) => {
    for (const [at, { by, ...listed }] of LISTED.entries()) {
      const creator = only(await tx.select().from(users).where(eq(users.loginName, by)));
      const day = clock.format(clock.after(-(1 + at * 6) * DAY)).slice(0, 10);
      const createdAt = clock.startOf(`${day} ${10 + at}:00:00`);
      const values = {
        isPublic: true,
        ...listed,
        createdBy: creator.id,
        createdAt,
        recordedAt: createdAt,
      };
      const { id: ownerId } = only(await tx.insert(recordings).values(values).returning());
      const owned = { ownerKind: RECORDING, ownerId, purpose: 'source' as const, createdAt };
      const file = { ...audio, ...owned, key: randomKey(), name: `${listed.theme}.wav` };
      const { id: fileId } = only(await tx.insert(files).values(file).returning());
      await tx.insert(checkedAudio).values({ fileId, seconds: SECONDS });
    }
  });
}
