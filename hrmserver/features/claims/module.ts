import type { Module } from '@/hrmserver/platform/module';
import { PAY_CLAIMS } from '@/lib/contract/claim-payments';
import { SET_UP_CLAIMS } from '@/lib/contract/claim-settings';
import { claimPathOf, REVIEW_CLAIMS } from '@/lib/contract/claims';
import { remindOfAdvances } from './advances';
import { installClaims } from './built-in';
import { correctionActions } from './correct';
import { addDemoClaims } from './demo';
import { exportAction } from './export-claims';
import { claimTopics } from './news';
import { claimsHandOver, decideClaim } from './outcome';
import { batchActions } from './pay';
import { INVOICE_FILE, isFinanceOf, mayReadInvoice } from './policy';
import { cutAction } from './review';
import { claimRoutes } from './routes';
import { settingsActions, settingsRoutes } from './settings-routes';

const forBothKinds = <Hook>(hook: Hook): Record<string, Hook> => ({ claim: hook, advance: hook });

export const claimsModule: Module = {
  routes: [...claimRoutes, ...settingsRoutes],
  menus: [
    {
      key: 'approve.claims',
      parent: 'approve',
      title: { zh: '我的报销', en: 'My claims' },
      path: 'claims',
      component: 'approve/claims',
      icon: 'receipt',
      sort: 30,
      forEveryone: true,
    },
    {
      key: 'financeApprove',
      title: { zh: '财务', en: 'Finance' },
      path: 'financeApprove',
      icon: 'money',
      sort: 120,
    },
    {
      key: 'financeApprove.reimbursement',
      parent: 'financeApprove',
      title: { zh: '报销审批', en: 'Claims to approve' },
      path: 'reimbursement',
      component: 'financeApprove/reimbursement',
      icon: 'receipt',
      sort: 10,
      permission: REVIEW_CLAIMS,
      roles: ['finance'],
      buttons: [
        {
          permission: PAY_CLAIMS,
          title: { zh: '付款、作废、登记还款', en: 'Pay, void and record repayments' },
          roles: ['finance'],
        },
      ],
    },
    {
      key: 'financeApprove.settings',
      parent: 'financeApprove',
      title: { zh: '报销设置', en: 'Claim settings' },
      path: 'settings',
      component: 'financeApprove/settings',
      icon: 'config',
      sort: 20,
      permission: SET_UP_CLAIMS,
      roles: ['finance'],
    },
  ],
  auditActions: [
    cutAction,
    exportAction,
    ...Object.values(batchActions),
    ...Object.values(correctionActions),
    ...settingsActions,
  ],
  live: claimTopics,
  jobs: [remindOfAdvances],
  hooks: {
    approvalEnded: forBothKinds(decideClaim),
    mayReadRequestOf: forBothKinds(isFinanceOf),
    viewPathOf: forBothKinds(claimPathOf),
    mayReadFileOf: { [INVOICE_FILE]: mayReadInvoice },
    handOver: claimsHandOver,
  },
  install: installClaims,
  demo: addDemoClaims,
};
