import { and, eq } from 'drizzle-orm';
import { installKind, type BuiltInKind } from '@/hrmserver/features/approvals/public';
import type { Db } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';
import type { Module } from '@/hrmserver/platform/module';
import { GOODS_PATH, MANAGE_GOODS, TAKE_PAYMENT } from '@/lib/contract/second-hand';
import { addDemoGoods } from './demo';
import { isShownTo, ITEM_PHOTO, itemActions, itemRoutes } from './items';
import { orderRoutes } from './order-routes';
import { decideOrder, lapseOrders, orderMoved, SECOND_HAND } from './orders';
import { items, orders } from './tables';

const TITLE = { zh: '二手物品', en: 'Second-hand items' };

const kind: BuiltInKind = {
  key: SECOND_HAND,
  name: TITLE,
  sort: 80,
  applyPath: GOODS_PATH,
  form: [
    { key: 'name', type: 'text', label: '物品', labelEn: 'Item' },
    { key: 'price', type: 'money', label: '价格', labelEn: 'Price' },
    { key: 'assetNo', type: 'text', label: '资产编号', labelEn: 'Asset number' },
    { key: 'note', type: 'paragraph', label: '备注', labelEn: 'Note' },
  ],
  flow: (role) => [{ key: 'keeper', type: 'approver', by: 'role', ids: role('it') }],
};

const mayReadPhoto = async (db: Db, user: User, id: number): Promise<boolean> =>
  (await db.$count(items, and(eq(items.id, id), isShownTo(user)))) > 0 ||
  (await db.$count(orders, and(eq(orders.itemId, id), eq(orders.userId, user.id)))) > 0;

export const secondHandModule: Module = {
  routes: [...itemRoutes, ...orderRoutes],
  menus: [
    {
      key: 'approve.goods',
      parent: 'approve',
      title: TITLE,
      path: 'secondHandProcessing/components/secondItemMange',
      component: 'approve/secondHandProcessing/components/secondItemMange',
      icon: 'shopping',
      sort: 80,
      permission: MANAGE_GOODS,
      roles: ['it'],
    },
    {
      key: 'approve.goodsOrders',
      parent: 'approve',
      title: { zh: '二手物品申购', en: 'Second-hand sales' },
      path: 'secondHandProcessing/orders',
      component: 'approve/secondHandProcessing/orders',
      icon: 'receipt',
      sort: 85,
      permission: TAKE_PAYMENT,
      roles: ['finance'],
    },
  ],
  auditActions: [itemActions.add, itemActions.change, orderMoved],
  jobs: [lapseOrders],
  hooks: {
    approvalEnded: { [SECOND_HAND]: decideOrder },
    mayReadFileOf: { [ITEM_PHOTO]: mayReadPhoto },
  },
  install: (services) => installKind(services, kind),
  demo: addDemoGoods,
};
