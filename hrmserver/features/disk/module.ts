import { and, eq } from 'drizzle-orm';
import type { Hooks } from '@/hrmserver/platform/hooks';
import type { Module } from '@/hrmserver/platform/module';
import { MANAGE_COMPANY_DISK, type DiskRight } from '@/lib/contract/disk';
import { diskActions } from './audit-actions';
import { clearDisk } from './bin';
import { changingRoutes } from './changing-routes';
import { addDemoFiles } from './demo';
import { diskHandOver } from './hand-over';
import { EARLIER, isLive, ITEM, NEWEST } from './items';
import { linkRoutes } from './links';
import { diskSearch } from './listing';
import { readingRoutes } from './reading-routes';
import { findReach, includes, rightOn } from './rights';
import { sharingRoutes } from './sharing';
import { openSpace } from './spaces';
import { diskItems } from './tables';

/** Whoever may read a stored file can save it or attach it, so the right to view is not enough. */
function readableWith(right: DiskRight): Hooks['mayReadFileOf'][string] {
  return async (db, user, id) => {
    const [item] = await db
      .select(ITEM)
      .from(diskItems)
      .where(and(eq(diskItems.id, id), isLive));
    return item !== undefined && includes(rightOn(await findReach(db, user), item), right);
  };
}

export const diskModule: Module = {
  routes: [...readingRoutes, ...changingRoutes, ...sharingRoutes, ...linkRoutes],
  menus: [
    {
      key: 'office.disk',
      parent: 'office',
      title: { zh: '网盘', en: 'Disk' },
      path: '/disk/list',
      component: 'disk/list',
      icon: 'cloud',
      sort: 10,
      forEveryone: true,
      buttons: [
        {
          permission: MANAGE_COMPANY_DISK,
          title: { zh: '管理公司文件', en: 'Manage company files' },
          roles: ['hr'],
        },
      ],
    },
  ],
  auditActions: Object.values(diskActions),
  jobs: [clearDisk],
  hooks: {
    mayReadFileOf: { [NEWEST]: readableWith('download'), [EARLIER]: readableWith('edit') },
    searchSource: diskSearch,
    handOver: diskHandOver,
  },
  async install(services) {
    await services.db.transaction((tx) => openSpace(tx, services, { kind: 'company' }, 'company'));
  },
  demo: addDemoFiles,
};
