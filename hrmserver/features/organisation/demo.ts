import { eq, ne } from 'drizzle-orm';
import { DEMO_COMPANY, DEMO_LEAVERS } from '@/hrmserver/demo/people';
import { userRoles } from '@/hrmserver/platform/access/tables';
import { Clock, DAY } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { FIRST_USER_ID } from '@/lib/common/permissions';
import { idCheckCharacter, passesLuhn } from '@/lib/common/personal-numbers';
import { recordEvents, type NewEvent } from './staff/history';
import { withChanges } from './staff/rules';
import { columnsOf, valuesOf, type StaffValues } from './staff/values';
import { departmentHeads, legalEntities, posts, ranks, staffRecords } from './tables';

/** For each department: its head's post, and the others'. */
const POSTS: Record<string, [string, string]> = {
  [DEMO_COMPANY]: ['总经理', '总经理助理'],
  人力资源部: ['人力资源总监', '人事专员'],
  财务部: ['财务总监', '会计'],
  研发中心: ['研发总监', '后端工程师'],
  平台组: ['技术经理', '后端工程师'],
  应用组: ['技术经理', '前端工程师'],
  质量组: ['技术经理', '测试工程师'],
  产品设计部: ['产品总监', '产品经理'],
  市场销售部: ['销售总监', '市场专员'],
  华北区: ['区域经理', '客户经理'],
  华东区: ['区域经理', '客户经理'],
  客户成功部: ['客户成功经理', '实施顾问'],
  行政与信息部: ['行政经理', '行政专员'],
};
const RANKS = ['P1 初级', 'P2 中级', 'P3 高级', 'M1 经理', 'M2 总监'];
const LEAVING_SOON = 'teng.pingyuan';
const TRANSFERRED = ['feng.zhuying', 'fei.luoxia'];

/** Region 990000 does not exist, and numbers that start 1990000 or 620000 belong to nobody. */
function madeUpDetails(id: number, name: string, year: number): Partial<StaffValues> {
  const two = (number: number): string => String(number).padStart(2, '0');
  const birthYear = year - 26 - ((id * 7) % 20);
  const idStart = `990000${birthYear}${two(1 + (id % 12))}${two(1 + ((id * 5) % 28))}0${two(id)}`;
  const cards = [...'0123456789'].map((last) => `6200000000000${two(id)}${last}`);
  const isLunar = id % 5 === 0;
  return {
    mobile: `199000000${two(id)}`,
    officePhone: `80${two(id)}`,
    idNumber: idStart + idCheckCharacter(idStart),
    careerStartDate: `${birthYear + 21}-07-01`,
    ...(isLunar && { birthdayType: 'lunar', lunarMonth: 1 + (id % 12), lunarDay: 1 + (id % 30) }),
    address: `示例市示例区星河路 ${id} 号`,
    emergencyName: `${name[0]}示例`,
    emergencyRelation: id % 2 ? '父母' : '配偶',
    emergencyPhone: `199000001${two(id)}`,
    bankName: '示例银行星河支行',
    bankAccount: cards.find(passesLuhn),
    education: [
      {
        school: '示例大学',
        major: id % 2 ? '计算机科学' : '工商管理',
        degree: id % 4 ? 'bachelor' : 'master',
        graduationDate: `${birthYear + 21}-06-30`,
      },
    ],
    children:
      id % 4 === 0 ? [{ name: `${name[0]}小示`, birthDate: `${year - 1 - (id % 5)}-05-20` }] : [],
  };
}

async function fillRecords(tx: Tx, services: Services): Promise<void> {
  const { clock, cipher } = services;
  const day = (offset: number): string => clock.format(clock.after(offset * DAY)).slice(0, 10);
  const listed = (names: string[]): { name: string; sort: number }[] =>
    names.map((name, at) => ({ name, sort: (at + 1) * 10 }));
  const allPosts = await tx
    .insert(posts)
    .values(listed([...new Set(Object.values(POSTS).flat())]))
    .returning();
  const allRanks = await tx.insert(ranks).values(listed(RANKS)).returning();
  const entities = await tx
    .insert(legalEntities)
    .values(listed([`${DEMO_COMPANY}（北京）有限公司`, `${DEMO_COMPANY}（上海）有限公司`]))
    .returning();
  const allDepartments = await tx.select().from(departments);
  const people = await tx.select().from(users).where(ne(users.id, FIRST_USER_ID)).orderBy(users.id);

  for (const account of people) {
    const { id, name, loginName, deptId } = account;
    const deptName = allDepartments.find((one) => one.id === deptId)?.name ?? '';
    const isHead = people.find((one) => one.deptId === deptId) === account;
    if (isHead && deptId) await tx.insert(departmentHeads).values({ deptId, userId: id });
    const post = POSTS[deptName]?.[isHead ? 0 : 1] ?? '';
    const hasLeft = DEMO_LEAVERS.includes(loginName);
    const isSettled =
      isHead || hasLeft || !loginName.includes('.') || TRANSFERRED.includes(loginName);
    const daysHere = isSettled ? 2000 - id * 23 : 5 + ((id * 137) % 900);
    const isInShanghai = deptName === '华东区';
    const values = withChanges(valuesOf(cipher, account), {
      ...madeUpDetails(id, name, Number(day(0).slice(0, 4))),
      staffNo: String(id).padStart(5, '0'),
      postId: allPosts.find((one) => one.name === post)?.id,
      rankId: allRanks[isHead ? (post.includes('总') ? 4 : 3) : id % 3]?.id,
      entityId: entities[Number(isInShanghai)]?.id,
      workplace: isInShanghai ? '上海' : '北京',
      employmentType: daysHere < 90 ? 'probation' : 'regular',
      hireDate: day(-daysHere),
    });
    const leaveDate = hasLeft ? day(-20 - id * 2) : loginName === LEAVING_SOON ? day(12) : null;
    const leaving = leaveDate && { leaveDate, leaveReason: 'resigned', isHandedOver: hasLeft };
    await tx
      .update(users)
      .set({ staffNo: values.staffNo, accessEndsAt: leaveDate ? clock.endOf(leaveDate) : null })
      .where(eq(users.id, id));
    await tx
      .insert(staffRecords)
      .values({ userId: id, ...columnsOf(cipher, values).record, ...leaving });
    if (hasLeft) await tx.delete(userRoles).where(eq(userRoles.userId, id));

    const events: NewEvent[] = [{ userId: id, kind: 'joined', date: values.hireDate, changes: [] }];
    if (daysHere >= 90) {
      const changes = [{ field: 'employmentType', before: 'probation', after: 'regular' }];
      events.push({ userId: id, kind: 'changed', date: day(90 - daysHere), changes });
    }
    const former =
      TRANSFERRED.includes(loginName) && allDepartments.find((one) => one.name === '质量组');
    if (former) {
      const changes = [{ field: 'deptId', before: former.name, after: deptName }];
      events.push({
        userId: id,
        kind: 'changed',
        date: day(-id * 3),
        changes,
        leftDeptId: former.id,
      });
    }
    if (leaveDate) {
      const changes = [{ field: 'leaveDate', before: '', after: leaveDate }];
      events.push({
        userId: id,
        kind: hasLeft ? 'left' : 'leaveRecorded',
        date: hasLeft ? leaveDate : day(-18),
        changes,
      });
    }
    for (const event of events) {
      const then = new Clock(clock.timeZone, () => clock.startOf(`${event.date} 10:00:00`));
      await recordEvents(tx, { clock: then, user: people.find((one) => one.loginName === 'hr') }, [
        event,
      ]);
    }
  }
}

export async function addOrganisationDemo(services: Services): Promise<undefined> {
  await installOnce(services.db, 'demo:organisation', (tx) => fillRecords(tx, services));
}
