import { and, eq, ne } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, labelled, submit } from '@/hrmserver/features/approvals/public';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { dayAfter } from '@/lib/common/days';
import { ACCESS_KINDS, type requestAccess } from '@/lib/contract/access-requests';
import { VALUE_LIMITS } from '@/lib/contract/approvals';
import { isSameAs } from './grants';
import { findOptions, targetOf } from './options';
import { grants } from './tables';

/** The key of its kind of request. */
export const ACCESS = 'access';

const LONGEST_DAYS = 366;

export async function askForAccess(
  caller: SignedIn,
  input: z.output<typeof requestAccess.request>,
): Promise<number> {
  const { db, clock, user } = caller;
  const { target, lastDay, reason, ...submission } = input;
  const option = (await findOptions(caller)).find((one) => targetOf(one) === target);
  if (!option)
    throw badValue('target', {
      zh: '这一项不能申请，或您已经拥有',
      en: 'That cannot be asked for, or you have it already',
    });
  if (lastDay < clock.today() || lastDay > dayAfter(clock.today(), LONGEST_DAYS)) {
    throw badValue('lastDay', {
      zh: '应在今天到一年后之间',
      en: 'Must be from today to a year ahead',
    });
  }
  const { kind, targetId, name } = option;
  const row = { userId: user.id, kind, targetId, name, reason, lastDay, state: 'pending' as const };
  const adds = { ...option.adds, zh: option.adds.zh.slice(0, VALUE_LIMITS.paragraph) };
  const worded = labelled({ target: name, adds });
  const values = { ...worded.values, kind: ACCESS_KINDS[kind], lastDay, reason };

  return submit(
    caller,
    { ...submission, kindId: await findKindId(db, ACCESS), values, labels: worded.labels },
    async (tx, requestId) => {
      await oneAtATime(tx, `access:${user.id}`);
      if (
        (await tx.$count(
          grants,
          and(isSameAs(row), eq(grants.state, 'pending'), ne(grants.id, requestId)),
        )) > 0
      ) {
        throw badValue('target', {
          zh: '您已有一个相同的申请在审批中',
          en: 'You are already asking for this',
        });
      }
      await tx
        .insert(grants)
        .values({ id: requestId, ...row })
        .onConflictDoUpdate({ target: grants.id, set: row });
    },
  );
}
