import { installKind, type BuiltInKind } from '@/hrmserver/features/approvals/public';
import type { Text } from '@/lib/common/locale';
import type { Module } from '@/hrmserver/platform/module';
import { MANAGE_SEALS } from '@/lib/contract/seal-register';
import { KIND_NAMES, USE_NAMES } from '@/lib/contract/seal-words';
import { pathOfUse, SEAL_FORM_PATH } from '@/lib/contract/seals';
import { certificateActions, certificateRoutes } from './certificates';
import { addDemoSeals } from './demo';
import { movedAction } from './keep';
import { callKeepers, remindOfLoans, sealsHandOver } from './news';
import { isInLogOf, mayReadDocument, ORIGINAL_FILE, RESULT_FILE, SEAL_USE } from './policy';
import { registerActions, registerRoutes } from './register-routes';
import { templateActions, templateRoutes } from './template-routes';
import { sealUseRoutes } from './use-routes';

const oneOf = (
  names: Record<string, Text>,
): { type: 'choice'; options: string[]; optionsEn: Text[] } => ({
  type: 'choice',
  options: Object.values(names).map(({ zh }) => zh),
  optionsEn: Object.values(names),
});

const kind: BuiltInKind = {
  key: SEAL_USE,
  name: { zh: '用印申请', en: 'Use of a seal' },
  sort: 45,
  applyPath: SEAL_FORM_PATH,
  form: [
    { key: 'title', type: 'text', label: '文件或事由', labelEn: 'Document or purpose' },
    { key: 'seal', type: 'text', label: '印章', labelEn: 'Seal' },
    { key: 'type', label: '方式', labelEn: 'Use', ...oneOf(USE_NAMES) },
    { key: 'counterparty', type: 'text', label: '对方', labelEn: 'Other party' },
    { key: 'copies', type: 'number', label: '份数', labelEn: 'Copies' },
    { key: 'dueDate', type: 'date', label: '归还日期', labelEn: 'Back by' },
    { key: 'kind', label: '印章类型', labelEn: 'Kind of seal', ...oneOf(KIND_NAMES) },
    { key: 'note', type: 'paragraph', label: '备注', labelEn: 'Note' },
    { key: 'hash', type: 'text', label: '文件 SHA-256', labelEn: "The file's SHA-256" },
  ],
  flow: () => [
    { key: 'manager', type: 'approver', by: 'manager' },
    {
      key: 'risk',
      type: 'branch',
      branches: [
        {
          key: 'loan',
          conditions: [{ fact: 'type', operator: 'eq', value: USE_NAMES.loan.zh }],
          steps: [{ key: 'ceo', type: 'approver', by: 'ceo' }],
        },
        { key: 'usual', steps: [{ key: 'head', type: 'approver', by: 'head' }] },
      ],
    },
  ],
};

type Entry = NonNullable<Module['menus']>[number];

const page = (key: string, path: string, sort: number, icon: string, title: Text): Entry => ({
  ...{ path, sort, icon, title },
  key: `approve.${key}`,
  parent: 'approve',
  component: `approve/${path}`,
});
const managed = { permission: MANAGE_SEALS, roles: ['sealKeeper'] } satisfies Partial<Entry>;

export const sealsModule: Module = {
  routes: [...registerRoutes, ...templateRoutes, ...certificateRoutes, ...sealUseRoutes],
  menus: [
    {
      ...page('sealUses', 'liucheng/stampOnlineAudit', 50, 'seal', { zh: '用印', en: 'Seals' }),
      forEveryone: true,
    },
    {
      ...page('seals', 'liucheng/stampManage', 86, 'seal', {
        zh: '印章管理',
        en: 'Register of seals',
      }),
      ...managed,
    },
    {
      ...page('sealTemplates', 'template/stampTemplateManage', 87, 'template', {
        zh: '用印模板',
        en: 'Seal templates',
      }),
      ...managed,
    },
  ],
  auditActions: [
    ...registerActions,
    ...Object.values(templateActions),
    ...Object.values(certificateActions),
    movedAction,
  ],
  jobs: [remindOfLoans],
  hooks: {
    approvalEnded: { [SEAL_USE]: callKeepers },
    mayReadRequestOf: { [SEAL_USE]: isInLogOf },
    viewPathOf: { [SEAL_USE]: pathOfUse },
    mayReadFileOf: { [ORIGINAL_FILE]: mayReadDocument, [RESULT_FILE]: mayReadDocument },
    handOver: sealsHandOver,
  },
  install: (services) => installKind(services, kind),
  demo: addDemoSeals,
};
