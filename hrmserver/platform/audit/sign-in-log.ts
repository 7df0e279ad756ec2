import { and, inArray, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { exportSignIns, listSignIns, signInOutcome, type signInFilters } from '@/lib/contract/logs';
import { peopleInScope } from '../access/data-scope';
import { contains } from '../database/queries';
import { handle, type Route, type SignedIn } from '../http/route';
import { signedInAction, signedOutAction, signInFailedAction } from '../identity/audit-actions';
import type { AuditAction } from './audit';
import { exportLog } from './export-log';
import { matchesFilters, readLog, type Log, type LogRow } from './read-log';
import { auditEntries } from './tables';

type Outcome = z.output<typeof signInOutcome>;
type Row = LogRow<typeof auditEntries>;

export const SIGN_IN_LOG: Text = { zh: '登录日志', en: 'Sign-in log' };

const ACTIONS: Record<Outcome, AuditAction> = {
  signedIn: signedInAction,
  failed: signInFailedAction,
  signedOut: signedOutAction,
};

/** The sign-in log is these entries of the audit table. */
export const SIGN_IN_ACTIONS = Object.values(ACTIONS).map(({ name }) => name);
export const isSignIn: SQL = inArray(auditEntries.action, SIGN_IN_ACTIONS);

function outcomeOf({ action }: Row): Outcome {
  return signInOutcome.options.find((outcome) => ACTIONS[outcome].name === action) ?? 'signedIn';
}

function signIns(
  caller: SignedIn,
  permission: string,
  filters: z.output<typeof signInFilters>,
): Log<Row> {
  const { outcome, keyword, order } = filters;
  const where = and(
    outcome ? inArray(auditEntries.action, [ACTIONS[outcome].name]) : isSignIn,
    peopleInScope(caller.user, permission),
    matchesFilters(caller, auditEntries, filters, contains(keyword, auditEntries.device)),
  );
  return readLog(caller, auditEntries, where, order);
}

export const signInLogRoutes: Route[] = [
  handle(listSignIns, async (caller) => {
    const page = await signIns(caller, 'system:loginLog:list', caller.input).page(caller.input);
    return { ...page, list: page.list.map((row) => ({ ...row, outcome: outcomeOf(row) })) };
  }),

  handle(exportSignIns, (caller) =>
    exportLog(caller, signIns(caller, 'system:loginLog:export', caller.input), {
      name: SIGN_IN_LOG,
      columns: [
        {
          title: { zh: '结果', en: 'Outcome' },
          width: 16,
          value: (row) => ACTIONS[outcomeOf(row)].label[caller.locale],
        },
        { title: { zh: '设备', en: 'Device' }, width: 22, value: (row) => row.device },
      ],
    }),
  ),
];
