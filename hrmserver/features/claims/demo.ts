import { eq } from 'drizzle-orm';
import { samplePdf } from '@/hrmserver/demo/sample-files';
import { demoUpload } from '@/hrmserver/demo/uploads';
import { demoCaller, demoDecision, findStanding } from '@/hrmserver/features/approvals/public';
import { ranks } from '@/hrmserver/features/organisation/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Services } from '@/hrmserver/platform/services';
import { files } from '@/hrmserver/platform/storage/tables';
import { inCapitals } from '@/lib/common/capitals';
import { dayAfter } from '@/lib/common/days';
import { submitAdvance, submitClaim } from '@/lib/contract/claims';
import { findOutstanding } from './advances';
import { askForAdvance, claimExpenses } from './ask';
import { findClaimant, findEntities } from './claimant';
import { confirm, fail, makeBatches } from './pay';
import { readClaim } from './read-claim';
import { review } from './review';
import { categories } from './tables';

type Spent = [
  category: string,
  amount: string,
  description: string,
  quantity?: number,
  city?: string,
];

const LIMITS = { 住宿: '400', 业务招待: '200', 出差补贴: '100', 通讯: '200' };

async function setLimits({ db }: Services): Promise<void> {
  const [director] = await db.select().from(ranks).where(eq(ranks.name, 'M2 总监'));
  const lodging = [
    ...['北京', '上海', '深圳'].map((city) => ({ city, limit: '550.00' })),
    ...(director ? [{ rankId: director.id, city: '', limit: '700.00' }] : []),
  ];
  for (const [name, limit] of Object.entries(LIMITS)) {
    const more = name === '住宿' ? { exceptions: lodging } : { isStrict: name !== '业务招待' };
    await db
      .update(categories)
      .set({ limit, ...more })
      .where(eq(categories.name, name));
  }
}

/** Region 99 does not exist, so the number is nobody's. */
async function invoiceFor(
  claimant: SignedIn,
  [category, amount]: Spent,
  day: string,
): Promise<{ invoiceNo: string; files: { url: string }[] }> {
  const { db, user } = claimant;
  const serial = String((await db.$count(files)) + 1).padStart(15, '0');
  const invoiceNo = `${day.slice(2, 4)}992${serial}`;
  const { entityId } = await findClaimant(db, user.id);
  const bytes = samplePdf(
    '电子发票（演示样张）',
    `发票号码：${invoiceNo}`,
    `开票日期：${day}`,
    `购买方：${(await findEntities(db)).find(({ id }) => id === entityId)?.name}`,
    `销售方：示例${category}服务有限公司`,
    `价税合计：${inCapitals(amount)}（${amount} 元）`,
  );
  return { invoiceNo, files: [{ url: await demoUpload(claimant, `${category}发票.pdf`, bytes) }] };
}

async function claim(claimant: SignedIn, title: string, spent: Spent[]): Promise<number> {
  const { db, user, clock } = claimant;
  const all = await db.select().from(categories);
  const day = dayAfter(clock.today(), -3);
  const lines = [];
  for (const one of spent) {
    const [name, amount, description, quantity, city] = one;
    const category = only(all.filter((row) => row.name === name));
    const invoice = category.needsInvoice && (await invoiceFor(claimant, one, day));
    lines.push({ categoryId: category.id, day, amount, description, quantity, city, ...invoice });
  }
  const advanceIds = (await findOutstanding(db, user.id)).map(({ id }) => id);
  return claimExpenses(claimant, submitClaim.request.parse({ title, lines, advanceIds }));
}

export async function addDemoClaims(services: Services): Promise<undefined> {
  const { db } = services;
  if (await readFact(db, 'demo:claims')) return;
  await writeFact(db, 'demo:claims', 'installed');
  await setLimits(services);

  let hoursAgo = 400;
  const as = (login: string): Promise<SignedIn> => demoCaller(services, login, (hoursAgo -= 9));
  const approve = async (id: number, ...logins: string[]): Promise<number> => {
    for (const login of logins) await demoDecision(await as(login), id, 'approve', '');
    return id;
  };
  const pay = async (ids: number[], failedId?: number): Promise<void> => {
    const cashier = await as('tao.zhiqiu');
    const id = only(await makeBatches(cashier, ids));
    if (failedId) await fail(cashier, { id, claimId: failedId, reason: '账户已注销' });
    await confirm(cashier, { id, paidOn: cashier.clock.today() });
  };

  const dueDate = dayAfter(services.clock.today(), 30);
  const advance = submitAdvance.request.parse({ title: '深圳展会备用金', amount: '3000', dueDate });
  await pay([
    await approve(await askForAdvance(await as('xie.yunfan'), advance), 'manager', 'finance'),
  ]);

  const books = await claim(await as('staff'), '技术图书', [
    ['办公用品', '326.80', '数据库图书四本'],
  ]);
  const phone = await claim(await as('zou.mingxi'), '值班话费', [['通讯', '158.00', '']]);
  for (const id of [books, phone]) await approve(id, 'manager', 'finance');
  await pay([books, phone], phone);

  const dinner = await claim(await as('staff'), '客户答谢晚餐', [
    ['业务招待', '1380.00', '客户三人，本方三人；客户指定餐厅', 6],
    ['交通', '86.40', '送客户回酒店'],
  ]);
  await approve(dinner, 'manager');
  const reviewer = await as('finance');
  await review(reviewer, {
    taskId: (await findStanding(db, reviewer, reviewer.user, dinner))?.task?.id ?? 0,
    comment: '',
    lines: (await readClaim(reviewer, dinner)).lines
      .slice(0, 1)
      .map(({ id, allowed }) => ({ id, approved: allowed, cutReason: '按每人 200 元的标准核定' })),
  });

  const fair = await claim(await as('xie.yunfan'), '深圳展会差旅', [
    ['交通', '2360.00', '北京至深圳往返机票'],
    ['住宿', '1860.00', '展会期间酒店涨价', 3, '深圳'],
    ['出差补贴', '400.00', '', 4],
  ]);
  await approve(fair, 'manager');
  const taxi = await claim(await as('zou.mingxi'), '机房值守打车', [
    ['交通', '132.50', '凌晨回家'],
  ]);
  await approve(taxi, 'manager');
  hoursAgo = 14;
  await claim(await as('zou.mingxi'), '测试用转接线', [['办公用品', '89.00', '']]);
}
