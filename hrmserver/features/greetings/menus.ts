import { editedPage } from '@/hrmserver/platform/menus/edited-page';
import type { BuiltInMenu } from '@/hrmserver/platform/menus/install';
import type { Text } from '@/lib/common/locale';
import { LIST_OPT_OUTS, VIEW_GREETING_CALENDAR } from '@/lib/contract/greeting-plan';
import { GREETING_PERMISSIONS } from '@/lib/contract/greetings';

function page(path: string, icon: string, sort: number, title: Text): BuiltInMenu {
  const place = { parent: 'welfare', path, title, sort };
  return { ...editedPage(`welfare:${path}`, { ...place, roles: ['hr'] }), icon };
}

export const greetingMenus: BuiltInMenu[] = [
  {
    ...page('wish', 'gift', 10, { zh: '祝福消息', en: 'Greetings' }),
    buttons: [
      { permission: GREETING_PERMISSIONS.add, title: { zh: '新增', en: 'Add' }, roles: ['hr'] },
      {
        permission: GREETING_PERMISSIONS.edit,
        title: { zh: '修改、删除', en: 'Edit' },
        roles: ['hr'],
      },
    ],
  },
  {
    ...page('calendar', 'calendar', 20, { zh: '祝福日历', en: 'Greeting calendar' }),
    permission: VIEW_GREETING_CALENDAR,
    buttons: [],
  },
  page('event', 'star', 30, { zh: '婚育喜事', en: 'Marriages and births' }),
  {
    ...page('optOut', 'user', 40, { zh: '免祝福名单', en: 'Opted out' }),
    permission: LIST_OPT_OUTS,
    buttons: [],
  },
  page('template', 'template', 50, { zh: '祝福模板', en: 'Greeting templates' }),
];
