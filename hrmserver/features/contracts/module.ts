import { installKind } from '@/hrmserver/features/approvals/public';
import type { Module } from '@/hrmserver/platform/module';
import { EDIT_CONTRACT_TEMPLATES } from '@/lib/contract/contract-templates';
import { CONTRACT_IMPORT, EDIT_CONTRACTS, LIST_CONTRACTS } from '@/lib/contract/contracts';
import { afterApproval } from './advance';
import { addDemoContracts } from './demo';
import { handlingRoutes } from './handling';
import { importRoute } from './import';
import { importTemplate } from './import-columns';
import { REQUEST_KINDS } from './kinds';
import { contractsHandOver } from './leaving';
import { mayReadFiles, mayReadRequest } from './policy';
import { contractRoutes } from './routes';
import { signingRoutes } from './signing';
import { contractActions, DOCUMENT_FILE, SCAN_FILE } from './store';
import { installTemplates, templateActions, templateRoutes } from './template-routes';
import { remindOfEnds } from './watch';

const kinds = Object.values(REQUEST_KINDS);

const forEachKind = <Hook>(hookOf: (path: string) => Hook): Record<string, Hook> =>
  Object.fromEntries(kinds.map(({ key, path }) => [key, hookOf(path)]));

const page = (
  path: string,
  sort: number,
): { key: string; parent: string; path: string; component: string; sort: number } => ({
  ...{ path, sort },
  key: `organization.${path}`,
  parent: 'organization',
  component: `organization/${path}`,
});

export const contractsModule: Module = {
  routes: [...contractRoutes, ...handlingRoutes, ...signingRoutes, ...templateRoutes, importRoute],
  menus: [
    {
      ...page('myContracts', 25),
      icon: 'template',
      title: { zh: '我的合同', en: 'My contracts' },
      forEveryone: true,
    },
    {
      ...page('contracts', 36),
      icon: 'template',
      title: { zh: '合同管理', en: 'Contracts' },
      permission: LIST_CONTRACTS,
      roles: ['hr'],
      buttons: [
        {
          permission: EDIT_CONTRACTS,
          title: { zh: '起草与办理', en: 'Draft and handle' },
          roles: ['hr'],
        },
      ],
    },
    {
      ...page('contractTemplates', 85),
      icon: 'template',
      title: { zh: '合同模板', en: 'Contract templates' },
      permission: EDIT_CONTRACT_TEMPLATES,
      roles: ['hr'],
    },
  ],
  auditActions: [...Object.values(contractActions), ...Object.values(templateActions)],
  jobs: [remindOfEnds],
  hooks: {
    approvalEnded: forEachKind(() => afterApproval),
    mayReadRequestOf: forEachKind(() => mayReadRequest),
    viewPathOf: forEachKind((path) => (id: number) => `${path}/${id}`),
    permissionToAsk: Object.fromEntries(
      kinds
        .filter((kind) => kind !== REQUEST_KINDS.certificate)
        .map(({ key }) => [key, EDIT_CONTRACTS]),
    ),
    mayReadFileOf: { [DOCUMENT_FILE]: mayReadFiles, [SCAN_FILE]: mayReadFiles },
    importTemplates: { [CONTRACT_IMPORT]: importTemplate },
    handOver: contractsHandOver,
  },
  async install(services) {
    await installTemplates(services);
    for (const { key, name, sort, applyPath, form, flow } of kinds)
      await installKind(services, { key, name, sort, applyPath, form, flow });
  },
  demo: addDemoContracts,
};
