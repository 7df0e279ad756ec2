import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const outsideMenu = {
  access: 'signedIn',
  title: { zh: '费用报销', en: 'Expense claim' },
  activeMenu: '/approve/claims',
  tabQuery: ['from', 'purchase'],
  bundledOnly: true,
} satisfies Partial<Screen>;

export const claimScreens: Screen[] = [
  {
    path: '/approve/claims',
    bundledOnly: true,
    component: dynamic(() => import('./my-claims').then((module) => module.MyClaims)),
  },
  {
    ...outsideMenu,
    path: '/reimbursement/apply',
    component: dynamic(() => import('./apply/claim-form').then((module) => module.ClaimForm)),
  },
  {
    ...outsideMenu,
    path: '/reimbursement/advance',
    title: { zh: '借款申请', en: 'Cash advance' },
    component: dynamic(() => import('./apply/advance-form').then((module) => module.AdvanceForm)),
  },
  {
    ...outsideMenu,
    path: '/reimbursement/claim/{id}',
    activeMenu: undefined,
    component: dynamic(() => import('./view/claim-page').then((module) => module.ClaimPage)),
  },
  {
    path: '/financeApprove/reimbursement',
    bundledOnly: true,
    component: dynamic(() => import('./finance/desk').then((module) => module.Desk)),
  },
  {
    path: '/financeApprove/settings',
    bundledOnly: true,
    component: dynamic(() => import('./settings/categories').then((module) => module.Categories)),
  },
];
