import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const MINE = '/organization/myEvaluation';
const PLANS = '/organization/evaluationPlan';

const outsideMenu = {
  access: 'signedIn',
  activeMenu: MINE,
  title: { zh: '绩效考核', en: 'Evaluation' },
  bundledOnly: true,
} satisfies Partial<Screen>;

export const evaluationScreens: Screen[] = [
  {
    path: MINE,
    bundledOnly: true,
    component: dynamic(() => import('./mine').then((module) => module.MyEvaluation)),
  },
  {
    ...outsideMenu,
    path: '/organization/summaryCommit/{planIds}',
    aliases: ['/organization/summaryCommitUpdate/{planIds}'],
    component: dynamic(() => import('./sheet/write').then((module) => module.WriteSummary)),
  },
  {
    ...outsideMenu,
    path: '/organization/summary/{planIds}',
    component: dynamic(() => import('./to-review').then((module) => module.ToReview)),
  },
  {
    ...outsideMenu,
    path: '/organization/summaryDetail/{planIds}',
    tabQuery: ['userId'],
    component: dynamic(() => import('./sheet/sheet-page').then((module) => module.SheetPage)),
  },
  {
    path: PLANS,
    bundledOnly: true,
    component: dynamic(() => import('./plans/plan-list').then((module) => module.PlanList)),
  },
  {
    ...outsideMenu,
    path: `${PLANS}/{planId}`,
    activeMenu: PLANS,
    component: dynamic(() => import('./plans/plan-page').then((module) => module.PlanPage)),
  },
  {
    path: '/organization/evaluationRule',
    bundledOnly: true,
    component: dynamic(() => import('./rules/rule-list').then((module) => module.RuleList)),
  },
];
