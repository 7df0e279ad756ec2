import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { items } from './tables';

const GOODS = [
  ['人体工学椅', 'ZC-0207', '扶手有磨损，升降正常', '120.00', 4, false],
  ['24 英寸显示器', 'ZC-0152', '使用四年，无坏点，带电源线', '180.00', 3, false],
  ['14 英寸笔记本电脑', 'ZC-0031', '16 GB 内存，电池续航约两小时', '899.50', 1, true],
] as const;

export async function addDemoGoods({ db }: Services): Promise<undefined> {
  const rows = GOODS.map(([name, assetNo, condition, price, quantity, needsWipe]) => ({
    ...{ name, assetNo, condition, price, quantity, needsWipe },
    perPerson: 1,
    isListed: true,
  }));
  await installOnce(db, 'demo:second-hand', (tx) => tx.insert(items).values(rows));
}
