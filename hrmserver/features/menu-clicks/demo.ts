import { demoWorkdays, deskAddress } from '@/hrmserver/demo/workdays';
import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { menuClicks } from './tables';

/** System, entry, address, and on one in how many working days a person opens it. */
const ENTRIES = [
  ['知识库', '员工手册', 'https://wiki.xinghe.example/handbook', 5],
  ['知识库', '研发规范', 'https://wiki.xinghe.example/engineering', 7],
  ['项目管理', '我的任务', 'https://tasks.xinghe.example/mine', 3],
  ['客户管理', '客户列表', 'https://crm.xinghe.example/customers', 11],
  ['数据看板', '经营日报', 'https://bi.xinghe.example/daily', 13],
  ['差旅平台', '预订机票', 'https://travel.xinghe.example/flights', 23],
] as const;

export async function addClicksDemo(services: Services): Promise<undefined> {
  await installOnce(services.db, 'demo:clicks', async (tx) => {
    const rows = (await demoWorkdays(tx, services)).flatMap(({ person, turn, timeAfter }) =>
      ENTRIES.filter(([, , , every]) => turn % every === 0).map(
        ([sysName, menuName, clickUrl, every]) => ({
          at: timeAfter(every * 17),
          userId: person.id,
          address: deskAddress(person.id),
          sysName,
          menuName,
          clickUrl,
        }),
      ),
    );
    await tx.insert(menuClicks).values(rows);
  });
  return undefined;
}
