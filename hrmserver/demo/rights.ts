import { eq, inArray } from 'drizzle-orm';
import { BASE_PATH } from '@/lib/common/paths';
import { FIRST_USER_ID } from '@/lib/common/permissions';
import { CHOSEN_SCOPE, SCOPE_NAMES } from '@/lib/contract/roles';
import { roleActions } from '../platform/access/save-role';
import { roleDepartments, roleMenus, roles, userRoles } from '../platform/access/tables';
import { accountChangedAction } from '../platform/accounts/audit-actions';
import { audit } from '../platform/audit/audit';
import { auditEntries, visits } from '../platform/audit/tables';
import { Clock, DAY } from '../platform/clock';
import type { Tx } from '../platform/database/database';
import { installOnce } from '../platform/database/installation';
import { only } from '../platform/database/queries';
import { departments } from '../platform/directory/tables';
import { signedInAction, signInFailedAction } from '../platform/identity/audit-actions';
import { users } from '../platform/identity/tables';
import { menus } from '../platform/menus/tables';
import type { Module } from '../platform/module';
import type { Services } from '../platform/services';
import { demoWorkdays, deskAddress } from './workdays';

const DEVICES = ['Chrome · Windows', 'Edge · Windows', 'Safari · macOS', 'WeCom · iPhone'];

/** Title, path, and on one in how many working days a person opens it. */
const PAGES = [
  ['首页', '/index', 1],
  ['通讯录', '/organization/directory', 3],
  ['我的消息', '/system/myMsg', 4],
  ['组织架构', '/organization/chart', 9],
] as const;

/** A role of the company's own, and some weeks of sign-ins and visits. */
export const demoRightsModule: Module = {
  async demo(services) {
    await installOnce(services.db, 'demo:rights', async (tx) => {
      await addSalesPartner(tx, services);
      await addLogs(tx, services);
    });
    return undefined;
  },
};

async function addSalesPartner(tx: Tx, { clock }: Services): Promise<void> {
  const values = {
    key: 'salesPartner',
    name: '销售 HRBP',
    nameEn: 'Sales HR partner',
    remark: '查看和维护销售团队的员工档案',
    dataScope: 'chosen' as const,
  };
  const { id: roleId } = only(await tx.insert(roles).values(values).returning());
  const names = ['市场销售部', '华北区', '华东区'];
  const chosen = await tx.select().from(departments).where(inArray(departments.name, names));
  await tx.insert(roleDepartments).values(chosen.map(({ id }) => ({ roleId, deptId: id })));
  const keys = ['organization.staff', 'organization:staff:edit', 'organization.report'];
  const entries = await tx.select().from(menus).where(inArray(menus.key, keys));
  await tx.insert(roleMenus).values(entries.map(({ id }) => ({ roleId, menuId: id })));
  const holder = only(await tx.select().from(users).where(eq(users.loginName, 'wei.jingzhe')));
  await tx.insert(userRoles).values({ roleId, userId: holder.id });

  const admin = only(await tx.select().from(users).where(eq(users.id, FIRST_USER_ID)));
  const earlier = new Clock(clock.timeZone, () => clock.after(-9 * DAY));
  const actor = { clock: earlier, user: admin, address: deskAddress(admin.id) };
  await audit(tx, actor, roleActions.add, {
    target: values.name,
    after: { ...values, scope: SCOPE_NAMES[CHOSEN_SCOPE].zh, departments: names.join(', ') },
  });
  await audit(tx, actor, accountChangedAction, {
    target: holder.loginName,
    before: { roles: '员工' },
    after: { roles: `员工, ${values.name}` },
  });
}

async function addLogs(tx: Tx, services: Services): Promise<void> {
  const workdays = await demoWorkdays(tx, services);
  const signIns = workdays.flatMap(({ person, turn, timeAfter }) => {
    const entry = {
      userId: person.id,
      userName: person.name,
      target: person.loginName,
      address: deskAddress(person.id),
      device: DEVICES[person.id % DEVICES.length],
      changes: [],
    };
    const mistyped = { ...entry, at: timeAfter(-0.3), action: signInFailedAction.name };
    const signedIn = { ...entry, at: timeAfter(0), action: signedInAction.name };
    return turn % 14 === 0 ? [mistyped, signedIn] : [signedIn];
  });
  await tx.insert(auditEntries).values(signIns);

  const portal = services.settings.publicUrl + BASE_PATH;
  const opened = workdays.flatMap(({ person, turn, timeAfter }) =>
    PAGES.filter(([, , every]) => turn % every === 0).map(([menuName, path, every]) => ({
      at: timeAfter((every - 1) * 41),
      userId: person.id,
      sessionId: 0,
      address: deskAddress(person.id),
      menuId: '',
      menuName,
      sysName: 'HRM Portal',
      note: '',
      clickUrl: portal + path,
      sourceUrl: every === 1 ? '' : `${portal}/index`,
    })),
  );
  await tx.insert(visits).values(opened);
}
