import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { actOnTask, noteOn, numberOf } from '@/hrmserver/features/approvals/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { stale } from '@/hrmserver/platform/refusal';
import type { Text } from '@/lib/common/locale';
import { exceeds, sumOf, withSign } from '@/lib/common/money';
import type { reviewClaim } from '@/lib/contract/claims';
import { CLAIM } from './policy';
import { refusalOfLines } from './store-lines';
import { claims, lines, type Line } from './tables';

type Review = z.output<typeof reviewClaim.request>;
type Cut = Review['lines'][number];

export const cutAction: AuditAction = {
  name: 'claim.cut',
  label: { zh: '核定报销金额', en: 'Changed the approved amount of a claim' },
  fields: { approved: { zh: '核准金额', en: 'Approved' } },
};

function faultOf({ amount }: Line, { approved, cutReason }: Cut): [string, Text] | undefined {
  if (exceeds(approved, amount))
    return [
      'approved',
      {
        zh: `不能超过申报的 ${withSign(amount)}`,
        en: `Cannot exceed the ${withSign(amount)} that was claimed`,
      },
    ];
  if (approved === amount || cutReason) return undefined;
  return ['cutReason', { zh: '核减须写明原因', en: 'A cut needs a reason' }];
}

function wordCut({ place, amount }: Line, { approved, cutReason }: Cut): Text {
  const change = `${withSign(amount)} → ${withSign(approved)}`;
  return {
    zh: `第 ${place + 1} 项 ${change}${cutReason && `：${cutReason}`}`,
    en: `Line ${place + 1}, ${change}${cutReason && `: ${cutReason}`}`,
  };
}

async function storeCuts(tx: Tx, caller: SignedIn, id: number, cuts: Cut[]): Promise<void> {
  const claim = await requireRow(tx, claims, CLAIM, id);
  const stored = await tx.select().from(lines).where(eq(lines.claimId, id));
  const words: string[] = [];
  for (const [at, cut] of cuts.entries()) {
    const line = stored.find((one) => one.id === cut.id);
    if (!line) throw stale();
    const fault = faultOf(line, cut);
    if (fault) throw refusalOfLines([[at, ...fault]]);
    const change = {
      approved: cut.approved,
      cutReason: cut.approved === line.amount ? '' : cut.cutReason,
    };
    if (change.approved === line.approved && change.cutReason === line.cutReason) continue;
    await tx.update(lines).set(change).where(eq(lines.id, line.id));
    Object.assign(line, change);
    words.push(wordCut(line, line)[caller.locale]);
  }
  if (words.length === 0) return;
  const approved = sumOf(stored.map((line) => line.approved));
  await tx.update(claims).set({ approved }).where(eq(claims.id, id));
  await noteOn(tx, caller, id, words.join('\n'));
  await audit(tx, caller, cutAction, {
    target: numberOf(id),
    before: { approved: claim.approved },
    after: { approved },
  });
}

export function review(caller: SignedIn, { taskId, comment, lines: cuts }: Review): Promise<void> {
  return actOnTask(caller, { taskId, comment, action: 'approve' }, (tx, id) =>
    storeCuts(tx, caller, id, cuts),
  );
}
