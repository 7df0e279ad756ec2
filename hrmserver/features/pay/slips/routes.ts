import { and, count, desc, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { reaches } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { forbidden } from '@/hrmserver/platform/refusal';
import { maskNumber } from '@/lib/common/personal-numbers';
import { downloadSlip, getSlip, listMySlips, type payslip } from '@/lib/contract/pay-slips';
import { LIST_RUNS } from '@/lib/contract/pay-words';
import { auditView, payActions } from '../audit-actions';
import { labelOf } from '../people/policy';
import { wordStep } from '../rules/line';
import { unseal } from '../sealed';
import { runs, slips } from '../tables';
import { slipPdf } from './pdf';

type Payslip = z.output<typeof payslip>;

const isOfRun = and(eq(runs.id, slips.runId), eq(runs.pass, slips.pass));
const { kind, month, payDate, paidOn, entityName, state, lockedAt } = runs;

/** One that is not there is refused like any other, so that its id tells nothing. */
async function readSlip({ db, cipher, user, locale }: SignedIn, id: number): Promise<Payslip> {
  const [found] = await db
    .select({ slip: slips, run: { kind, month, payDate, paidOn, entityName, state, lockedAt } })
    .from(slips)
    .innerJoin(runs, isOfRun)
    .where(eq(slips.id, id));
  const isOwn = found?.slip.userId === user.id && found.run.state === 'published';
  if (!found || !(isOwn || (await reaches(db, user, LIST_RUNS, found.slip.userId))))
    throw forbidden({
      zh: '这张工资条不存在，或您无权查看',
      en: 'That payslip does not exist, or you may not see it',
    });
  const { slip, run } = found;
  const { totals, name, staffNo, deptName, payee } = unseal(cipher, slip.figures);
  return {
    ...{ ...run, ...totals, id, name, staffNo, deptName },
    payDate: run.paidOn ?? run.payDate,
    account: payee.account && `${payee.bankName} ${maskNumber(payee.account)}`.trim(),
    isDraft: run.lockedAt === null,
    lines: unseal(cipher, slip.lines).map((line) => ({
      ...line,
      name: line.name[locale],
      steps: line.steps.map((step) => wordStep(step, locale)),
    })),
  };
}

const targetOf = (slip: Payslip): string => `${labelOf(slip)} ${slip.month}`;

export const slipRoutes = [
  handle(listMySlips, async (caller) => {
    const { db, cipher, user, input } = caller;
    const where = and(eq(slips.userId, user.id), eq(state, 'published'));
    const page = await readPage(
      db
        .select({ id: slips.id, figures: slips.figures, kind, month, payDate, paidOn })
        .from(slips)
        .innerJoin(runs, isOfRun)
        .where(where)
        .orderBy(desc(month), desc(slips.id)),
      db
        .select({ total: count() })
        .from(slips)
        .innerJoin(runs, isOfRun)
        .where(where)
        .then((found) => only(found).total),
      input,
    );
    if (page.total > 0) await auditView(caller, payActions.viewSlips, '');
    return mapPage(page, (row) => ({
      ...{ ...row, ...unseal(cipher, row.figures).totals },
      payDate: row.paidOn ?? row.payDate,
    }));
  }),

  handle(getSlip, async (caller) => {
    const slip = await readSlip(caller, caller.input.id);
    await auditView(caller, payActions.viewSlip, targetOf(slip));
    return slip;
  }),

  handle(downloadSlip, async (caller) => {
    const slip = await readSlip(caller, caller.input.id);
    await audit(caller.db, caller, payActions.slipPdf, { target: targetOf(slip) });
    return slipPdf(caller, slip);
  }),
];
