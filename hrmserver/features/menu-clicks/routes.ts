import { eq } from 'drizzle-orm';
import { VISIT_COLUMNS } from '@/hrmserver/platform/audit/access-log';
import { exportLog, type LogColumn } from '@/hrmserver/platform/audit/export-log';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { MAX_EXPORT_ROWS, spreadsheetResponse } from '@/hrmserver/platform/http/spreadsheet';
import { forbidden } from '@/hrmserver/platform/refusal';
import { countClicks, exportClicks, getClick, listClicks } from '@/lib/contract/menu-clicks';
import { recordClick } from '@/lib/contract/visits';
import { findClicks, findCounts, type Click, type ClickCount, type Grouping } from './find-clicks';
import { menuClicks } from './tables';

export const CLICK_LOG = { zh: '外部系统点击记录', en: 'Clicks on other systems' };

const SYSTEM: LogColumn<{ sysName: string }> = {
  title: { zh: '系统', en: 'System' },
  width: 22,
  value: (row) => row.sysName,
};

const GROUP_COLUMNS: Record<Grouping, LogColumn<ClickCount>[]> = {
  menu: [
    SYSTEM,
    { title: { zh: '菜单', en: 'Menu entry' }, width: 22, value: (row) => row.menuName },
  ],
  system: [SYSTEM],
  user: [{ title: { zh: '人员', en: 'Person' }, width: 16, value: (row) => row.userName }],
  day: [{ title: { zh: '日期', en: 'Day' }, width: 14, value: (row) => row.day }],
};

const COUNT_COLUMNS: LogColumn<ClickCount>[] = [
  { title: { zh: '点击次数', en: 'Clicks' }, width: 12, value: (row) => String(row.count) },
  { title: { zh: '点击人数', en: 'People' }, width: 12, value: (row) => String(row.userCount) },
  { title: { zh: '最近点击', en: 'Last click' }, width: 20, value: (row) => row.lastTime },
];

export const clickRoutes: Route[] = [
  handle(recordClick, async ({ db, clock, user, address, input }) => {
    const menuId = String(input.menuId ?? '');
    await db
      .insert(menuClicks)
      .values({ ...input, menuId, at: clock.now(), userId: user.id, address });
  }),

  handle(listClicks, (caller) => findClicks(caller, caller.input).page(caller.input)),

  handle(getClick, async (caller) => {
    const found = findClicks(caller, { order: 'desc' }, eq(menuClicks.id, caller.input.id));
    const [click] = (await found.page({ page: 1, limit: 1 })).list;
    if (click) return click;
    throw forbidden({
      zh: '该记录不存在，或不在您的数据范围内',
      en: 'That record does not exist, or is outside your data scope',
    });
  }),

  handle(countClicks, (caller) => findCounts(caller, caller.input)),

  handle(exportClicks, async (caller) => {
    const { groupBy, ...filters } = caller.input;
    if (!groupBy) {
      const sheet = { name: CLICK_LOG, columns: [SYSTEM, ...VISIT_COLUMNS] };
      return exportLog<Click>(caller, findClicks(caller, filters), sheet);
    }
    const all = { ...filters, groupBy, page: 1, limit: MAX_EXPORT_ROWS };
    return spreadsheetResponse(caller, await findCounts(caller, all), {
      name: { zh: '外部系统点击统计', en: 'Click counts' },
      columns: [...GROUP_COLUMNS[groupBy], ...COUNT_COLUMNS],
    });
  }),
];
