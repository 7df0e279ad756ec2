import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const outsideMenu = { access: 'signedIn', bundledOnly: true } satisfies Partial<Screen>;

const DraftPage = dynamic(() => import('./draft/draft-page').then((module) => module.DraftPage));
const ContractPage = dynamic(() =>
  import('./page/contract-page').then((module) => module.ContractPage),
);

export const contractScreens: Screen[] = [
  {
    path: '/organization/contracts',
    bundledOnly: true,
    component: dynamic(() => import('./lists/register').then((module) => module.Register)),
  },
  {
    path: '/organization/myContracts',
    bundledOnly: true,
    component: dynamic(() => import('./lists/own-list').then((module) => module.OwnList)),
  },
  {
    path: '/organization/contractTemplates',
    bundledOnly: true,
    component: dynamic(() => import('./templates/templates').then((module) => module.Templates)),
  },
  ...['draft', 'draft/change', 'draft/renewal', 'certificate'].map((path) => ({
    ...outsideMenu,
    path: `/contract/${path}`,
    title:
      path === 'certificate'
        ? { zh: '开具证明', en: 'Certificate' }
        : { zh: '起草合同', en: 'Draft' },
    tabQuery: ['id', 'from', 'kind', 'userId', 'parentId'],
    component: DraftPage,
  })),
  ...[
    '/contract/details/{id}',
    '/contract/auditDetails/{formId}',
    '/changeContract/auditDetails/{formId}',
    '/renewalContract/auditDetails/{formId}',
  ].map((path) => ({
    ...outsideMenu,
    path,
    title: { zh: '合同', en: 'Contract' },
    component: ContractPage,
  })),
];
