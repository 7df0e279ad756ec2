import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const purchaseScreens: Screen[] = [
  {
    path: '/approve/purchase',
    bundledOnly: true,
    component: dynamic(() => import('./purchase-list').then((module) => module.PurchaseList)),
  },
  {
    path: '/purchase/insert',
    access: 'signedIn',
    tabQuery: ['from'],
    title: { zh: '采购申请', en: 'Purchase request' },
    activeMenu: '/approve/purchase',
    bundledOnly: true,
    component: dynamic(() => import('./apply/apply').then((module) => module.ApplyForPurchase)),
  },
  {
    path: '/purchaseAudit/{purchaseId}',
    access: 'signedIn',
    title: { zh: '采购详情', en: 'Purchase' },
    activeMenu: '/approve/purchase',
    bundledOnly: true,
    component: dynamic(() => import('./page/purchase-page').then((module) => module.PurchasePage)),
  },
];
