import { installKind } from '@/hrmserver/features/approvals/public';
import { handle } from '@/hrmserver/platform/http/route';
import type { Module } from '@/hrmserver/platform/module';
import {
  BUY,
  cancelPurchase,
  closePurchase,
  exportPurchases,
  getPurchase,
  getPurchaseForm,
  listPurchases,
  orderPurchase,
  purchasePath,
  receivePurchase,
  requestPurchase,
} from '@/lib/contract/purchase';
import { applyForPurchase } from './apply';
import { addDemoPurchases } from './demo';
import { categories, purchaseKind } from './kind';
import { exportList, findPurchases } from './list';
import { decidePurchase, purchaseMoved } from './move';
import { cancel, placeOrder } from './order';
import { mayBuy, mayReadQuote } from './policy';
import { readForm, readPurchase } from './read';
import { closeRemainder, receive } from './receive';
import { QUOTE_FILE } from './tables';

export const purchaseModule: Module = {
  routes: [
    handle(getPurchaseForm, (caller) => readForm(caller, caller.input.fromId)),
    handle(requestPurchase, async (caller) => ({
      id: await applyForPurchase(caller, caller.input),
    })),
    handle(listPurchases, (caller) => findPurchases(caller, caller.input)),
    handle(exportPurchases, (caller) => exportList(caller, caller.input)),
    handle(getPurchase, (caller) => readPurchase(caller, caller.input.id)),
    handle(orderPurchase, (caller) => placeOrder(caller, caller.input)),
    handle(receivePurchase, (caller) => receive(caller, caller.input)),
    handle(closePurchase, (caller) => closeRemainder(caller, caller.input)),
    handle(cancelPurchase, (caller) => cancel(caller, caller.input)),
  ],
  menus: [
    {
      key: 'approve.purchase',
      parent: 'approve',
      title: { zh: '采购', en: 'Purchases' },
      path: 'purchase',
      component: 'approve/purchase',
      icon: 'shopping',
      sort: 50,
      forEveryone: true,
      buttons: [
        {
          permission: BUY,
          title: { zh: '查看已批准的采购并下单', en: 'See and order approved purchases' },
          roles: ['finance'],
        },
      ],
    },
  ],
  dictionaries: [categories],
  auditActions: [purchaseMoved],
  hooks: {
    approvalEnded: { [purchaseKind.key]: decidePurchase },
    mayReadRequestOf: { [purchaseKind.key]: mayBuy },
    viewPathOf: { [purchaseKind.key]: purchasePath },
    mayReadFileOf: { [QUOTE_FILE]: mayReadQuote },
  },
  install: (services) => installKind(services, purchaseKind),
  demo: addDemoPurchases,
};
