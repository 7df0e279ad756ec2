import { eq } from 'drizzle-orm';
import { demoCaller } from '@/hrmserver/features/approvals/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { quarterOf } from '@/lib/common/periods';
import { checkIn, saveObjective } from './save';
import { keyResults } from './tables';

type Measured = [
  title: string,
  unit: string,
  start: string,
  target: string,
  weight: number,
  ...values: string[],
];

export async function addDemoObjectives(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:okr')) return;
  await writeFact(db, 'demo:okr', 'installed');

  const add = async (
    login: string,
    title: string,
    parentId: number | null,
    ...measured: Measured[]
  ): Promise<number> => {
    const { id } = await saveObjective(await demoCaller(services, login, 0), {
      ...{ title, parentId, weight: 1 },
      period: parentId ? quarterOf(clock.today()) : clock.today().slice(0, 4),
      keyResults: measured.map(([name, unit, start, target, weight]) => ({
        title: name,
        unit,
        start,
        target,
        weight,
      })),
    });
    const stored = await db
      .select()
      .from(keyResults)
      .where(eq(keyResults.objectiveId, id))
      .orderBy(keyResults.id);
    for (const round of [0, 1]) {
      const list = stored.flatMap((one, at) => {
        const current = measured[at]?.[5 + round];
        return current
          ? { id: one.id, version: round + 1, current: String(current), note: '' }
          : [];
      });
      if (list.length > 0)
        await checkIn(await demoCaller(services, login, (round ? 2 : 9) * 24), { list });
    }
    return id;
  };

  const company = await add('shen.xinghe', '成为客户最信赖的协作平台', null);
  const steady = await add(
    'manager',
    '让产品又快又稳',
    company,
    ['线上故障次数', '次', '12', '4', 3, '10', '7'],
    ['核心页面打开时间', '秒', '2.4', '1', 2, '1.8'],
  );
  await add(
    'lian.changfeng',
    '拓展华东市场',
    company,
    ['新签客户', '家', '0', '30', 2, '9', '17'],
    ['续约率', '%', '82', '90', 1, '85'],
  );
  await add('hr', '让新同事更快上手', company, ['入职 30 天满意度', '分', '7.5', '9', 1, '8.2']);
  await add(
    'staff',
    '重构报表服务',
    steady,
    ['导出十万行的耗时', '秒', '90', '20', 3, '75', '48'],
    ['单元测试覆盖率', '%', '40', '80', 1, '55'],
  );
  await add('xie.yunfan', '完善监控与告警', steady, ['接入监控的服务', '个', '6', '18', 1, '15']);
}
