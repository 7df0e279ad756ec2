import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Module } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { EDIT_CALENDAR } from '@/lib/contract/calendar';
import { OFFICIAL_YEARS } from './official-years';
import { calendarActions, calendarRoutes } from './routes';
import { specialDaysOf } from './rules/special-days';
import { findMissingYear, storeYear } from './work-calendar';

/** A year that the company has imported itself is left as it is. */
async function installYears({ db }: Services): Promise<void> {
  for (const { year, source, days } of OFFICIAL_YEARS) {
    await installOnce(db, `calendar:${year}`, async (tx) => {
      if (await findMissingYear(tx, year, year))
        await storeYear(tx, year, source, specialDaysOf(year, days));
    });
  }
}

export const calendarModule: Module = {
  routes: calendarRoutes,
  menus: [
    {
      key: 'organization.calendar',
      parent: 'organization',
      title: { zh: '工作日历', en: 'Work calendar' },
      path: 'calendar',
      component: 'organization/calendar',
      icon: 'calendar',
      sort: 25,
      forEveryone: true,
      buttons: [
        { permission: EDIT_CALENDAR, title: { zh: '修改、导入', en: 'Edit' }, roles: ['hr'] },
      ],
    },
  ],
  auditActions: Object.values(calendarActions),
  install: installYears,
};
