import { and, eq, gte } from 'drizzle-orm';
import { installKind, type BuiltInKind } from '@/hrmserver/features/approvals/public';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import type { Module } from '@/hrmserver/platform/module';
import { ACCESS_KINDS, MANAGE_GRANTS } from '@/lib/contract/access-requests';
import { ACCESS } from './ask';
import { addDemoAccess } from './demo';
import { endGrants, expireGrants, grantActions, settleGrant } from './grants';
import { accessRoutes } from './routes';
import { grants } from './tables';

const kind: BuiltInKind = {
  key: ACCESS,
  name: { zh: '权限申请', en: 'Access request' },
  sort: 70,
  applyPath: '/approve/access/apply',
  form: [
    {
      key: 'kind',
      type: 'choice',
      label: '类别',
      labelEn: 'Kind',
      options: Object.values(ACCESS_KINDS),
      optionsEn: [
        { zh: ACCESS_KINDS.role, en: 'Role' },
        { zh: ACCESS_KINDS.system, en: 'System' },
      ],
    },
    { key: 'target', type: 'text', label: '申请内容', labelEn: 'Asked for' },
    { key: 'lastDay', type: 'date', label: '有效期至', labelEn: 'Last day' },
    { key: 'reason', type: 'paragraph', label: '事由', labelEn: 'Reason' },
    { key: 'adds', type: 'paragraph', label: '将获得', labelEn: 'What it adds' },
  ],
  flow: (role) => [
    { key: 'manager', type: 'approver', by: 'manager' },
    {
      key: 'what',
      type: 'branch',
      branches: [
        {
          key: 'ofSystem',
          conditions: [{ fact: 'kind', operator: 'eq', value: ACCESS_KINDS.system }],
          steps: [{ key: 'it', type: 'approver', by: 'role', ids: role('it') }],
        },
        {
          key: 'ofRole',
          steps: [{ key: 'admin', type: 'approver', by: 'role', ids: role('admin') }],
        },
      ],
    },
  ],
};

async function systemsOpenTo({ db, clock, user }: SignedIn): Promise<number[]> {
  const isHeld = and(
    eq(grants.userId, user.id),
    eq(grants.state, 'granted'),
    gte(grants.lastDay, clock.today()),
  );
  return (
    await db
      .select()
      .from(grants)
      .where(and(isHeld, eq(grants.kind, 'system')))
  ).map(({ targetId }) => targetId);
}

const handOver: HandOver = {
  async describe(db, leaverId) {
    const count = await db.$count(
      grants,
      and(eq(grants.userId, leaverId), eq(grants.state, 'granted')),
    );
    return count > 0
      ? [
          {
            zh: `${count} 项申请获得的权限将收回`,
            en: `Requested access that is taken back: ${count}`,
          },
        ]
      : [];
  },
  run: (tx, services, { leaverId }) =>
    endGrants(tx, services, eq(grants.userId, leaverId), 'revoked'),
};

export const accessRequestsModule: Module = {
  routes: accessRoutes,
  menus: [
    {
      key: 'approve.access',
      parent: 'approve',
      title: { zh: '限期权限', en: 'Requested access' },
      path: 'access',
      component: 'approve/access',
      icon: 'key',
      sort: 70,
      permission: MANAGE_GRANTS,
      roles: ['it'],
    },
  ],
  auditActions: grantActions,
  jobs: [expireGrants],
  hooks: { approvalEnded: { [ACCESS]: settleGrant }, systemsOpenTo, handOver },
  install: (services) => installKind(services, kind),
  demo: addDemoAccess,
};
