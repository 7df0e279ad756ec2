import { demoUpload } from '@/hrmserver/demo/uploads';
import { demoCaller, demoDecision } from '@/hrmserver/features/approvals/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Services } from '@/hrmserver/platform/services';
import { applyForPurchase } from './apply';
import { placeOrder } from './order';
import { readPurchase } from './read';
import { receive } from './receive';

interface Listed {
  by: string;
  hoursAgo: number;
  title: string;
  category: string;
  reason: string;
  lines: [item: string, spec: string, quantity: number, unitPrice: string][];
  quotes?: [supplier: string, amount: string][];
  approvers: string[];
  order?: { supplier: string; cost: string };
  /** Of each line. */
  received?: number[];
}

const LISTED: Listed[] = [
  {
    by: 'staff',
    hoursAgo: 400,
    title: '小组白板和文具',
    category: '办公用品',
    reason: '站会和方案讨论使用',
    lines: [
      ['移动白板', '120 × 90 cm', 1, '420.00'],
      ['白板笔', '黑、红、蓝', 24, '3.50'],
    ],
    approvers: ['manager'],
    order: { supplier: '示例文具店', cost: '498.00' },
    received: [1, 24],
  },
  {
    by: 'staff',
    hoursAgo: 260,
    title: '新工位桌椅',
    category: '办公家具',
    reason: '下月有六位新同事入职',
    lines: [
      ['升降桌', '140 × 70 cm', 6, '1480.00'],
      ['人体工学椅', '网布，带头枕', 6, '860.00'],
    ],
    quotes: [
      ['示例家具厂', '14040.00'],
      ['样板办公家具', '14880.00'],
      ['演示商贸', '15600.00'],
    ],
    approvers: ['manager', 'finance'],
    order: { supplier: '示例家具厂', cost: '13800.00' },
    received: [6, 2],
  },
  {
    by: 'zou.mingxi',
    hoursAgo: 70,
    title: '招聘宣讲物料',
    category: '其他',
    reason: '校园招聘宣讲会使用',
    lines: [
      ['易拉宝', '80 × 200 cm', 4, '95.00'],
      ['宣传折页', 'A4 三折', 1000, '1.20'],
    ],
    approvers: ['manager'],
  },
  {
    by: 'zou.mingxi',
    hoursAgo: 20,
    title: '招聘宣讲礼品',
    category: '其他',
    reason: '宣讲会现场互动',
    lines: [['帆布袋', '印公司标志', 150, '12.00']],
    approvers: [],
  },
];

const uploadQuote = (by: SignedIn, supplier: string, amount: string): Promise<string> =>
  demoUpload(
    by,
    `${supplier}报价.txt`,
    Buffer.from(`${supplier}（虚构）\n含税报价：${amount} 元\n`),
  );

async function addPurchase(
  services: Services,
  { by, hoursAgo, approvers, order, received, ...listed }: Listed,
): Promise<void> {
  const after = (hours: number, login: string): Promise<SignedIn> =>
    demoCaller(services, login, hoursAgo - hours);
  const applicant = await after(0, by);
  const quotes = await Promise.all(
    (listed.quotes ?? []).map(async ([supplier, amount]) => ({
      supplier,
      amount,
      fileUrl: await uploadQuote(applicant, supplier, amount),
    })),
  );
  const lines = listed.lines.map(([item, spec, quantity, unitPrice]) => ({
    item,
    spec,
    quantity,
    unitPrice,
  }));
  const id = await applyForPurchase(applicant, {
    ...listed,
    lines,
    quotes,
    neededBy: '',
    soleReason: '',
    choices: {},
  });
  for (const [at, login] of approvers.entries())
    await demoDecision(await after(2 + at, login), id, 'approve', '');
  const { version, lines: stored } = await readPurchase(applicant, id);
  if (order) await placeOrder(await after(24, 'finance'), { ...order, id, version, note: '' });
  if (!received) return;
  const counts = stored.map((line, at) => ({ lineId: line.id, quantity: received[at] ?? 0 }));
  await receive(await after(120, by), { id, requestKey: 'demo', counts, note: '' });
}

export async function addDemoPurchases(services: Services): Promise<undefined> {
  if (await readFact(services.db, 'demo:purchase')) return;
  await writeFact(services.db, 'demo:purchase', 'installed');
  for (const listed of LISTED) await addPurchase(services, listed);
}
