import { and, desc, eq, gte, or, type SQL } from 'drizzle-orm';
import { handle } from '@/hrmserver/platform/http/route';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import type { Module } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { quarterOf } from '@/lib/common/periods';
import {
  archiveObjective,
  checkInMany,
  createObjective,
  listCheckIns,
  listObjectives,
  MANAGE_OKRS,
  OKR_PATH,
  updateObjective,
} from '@/lib/contract/okr';
import { addDemoObjectives } from './demo';
import { findObjectives } from './find';
import { archive, checkIn, saveObjective } from './save';
import { checkIns, objectives } from './tables';

const isLiveFor = (userId: number, { clock }: Services): SQL | undefined =>
  and(
    eq(objectives.ownerId, userId),
    eq(objectives.isArchived, false),
    or(
      eq(objectives.period, clock.today().slice(0, 4)),
      gte(objectives.period, quarterOf(clock.today())),
    ),
  );

const handOver: HandOver = {
  async describe(db, leaverId, services) {
    const count = await db.$count(objectives, isLiveFor(leaverId, services));
    const line = {
      zh: `${count} 个进行中的 OKR 目标将转给交接人`,
      en: `Current objectives pass to the successor: ${count}`,
    };
    return count > 0 ? [line] : [];
  },
  async run(tx, services, { leaverId, successorId }) {
    if (successorId)
      await tx
        .update(objectives)
        .set({ ownerId: successorId })
        .where(isLiveFor(leaverId, services));
  },
};

export const okrModule: Module = {
  routes: [
    handle(listObjectives, (caller) => findObjectives(caller, caller.input)),
    handle(createObjective, (caller) => saveObjective(caller, caller.input)),
    handle(updateObjective, async (caller) => void (await saveObjective(caller, caller.input))),
    handle(archiveObjective, (caller) => archive(caller, caller.input)),
    handle(checkInMany, (caller) => checkIn(caller, caller.input)),
    handle(listCheckIns, async ({ db, clock, input }) => {
      const found = await db
        .select()
        .from(checkIns)
        .where(eq(checkIns.keyResultId, input.id))
        .orderBy(desc(checkIns.id))
        .limit(100);
      return { list: found.map((one) => ({ ...one, createDate: clock.format(one.createdAt) })) };
    }),
  ],
  menus: [
    {
      key: 'performance.okr',
      parent: 'performance',
      title: { zh: 'OKR', en: 'OKRs' },
      path: OKR_PATH,
      component: 'organization/okr',
      icon: 'tree',
      sort: 20,
      forEveryone: true,
      buttons: [
        {
          permission: MANAGE_OKRS,
          title: { zh: '修改他人的 OKR', en: "Edit others' OKRs" },
          roles: ['hr'],
        },
      ],
    },
  ],
  hooks: { handOver },
  demo: addDemoObjectives,
};
