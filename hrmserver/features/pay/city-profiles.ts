import { desc, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { CONTRIBUTIONS } from '@/lib/common/contributions';
import { groupBy } from '@/lib/common/group-by';
import { exceeds } from '@/lib/common/money';
import {
  CONTRIBUTION_NAMES,
  createCityProfile,
  deleteCityProfile,
  listCityProfiles,
  listCurrentCities,
  updateCityProfile,
  type cityForm,
} from '@/lib/contract/pay-rates';
import { CITY_PROFILE, cityProfiles, ONE_PROFILE_A_MONTH } from './tables';

type Form = z.output<typeof cityForm>;

export const cityActions = editActions(
  'cityProfile',
  { zh: '缴费方案', en: 'a contribution profile' },
  {
    city: { zh: '城市', en: 'City' },
    month: { zh: '起始月份', en: 'From month' },
    insuranceFloor: { zh: '社保基数下限', en: 'Insurance floor' },
    insuranceCap: { zh: '社保基数上限', en: 'Insurance cap' },
    fundFloor: { zh: '公积金基数下限', en: 'Fund floor' },
    fundCap: { zh: '公积金基数上限', en: 'Fund cap' },
    isConfirmed: { zh: '已核对', en: 'Confirmed' },
    ...CONTRIBUTION_NAMES,
  },
);

function logged(profile: Form): Record<string, string> {
  const shares = CONTRIBUTIONS.map((key): [string, string] => {
    const { own, fixed, employer, rounding } = profile.shares[key];
    return [key, `${own}% + ${fixed} / ${employer}% / ${rounding}`];
  });
  return { ...asText(profile), ...Object.fromEntries(shares) };
}

const targetOf = ({ city, month }: Form): string => `${city} ${month}`;

const explainTaken = whenTaken(ONE_PROFILE_A_MONTH, 'month', {
  zh: '这个城市已有从该月开始的方案',
  en: 'That city has a profile from that month already',
});

function checkLimits(form: Form): void {
  for (const kind of ['insurance', 'fund'] as const) {
    if (exceeds(form[`${kind}Floor`], form[`${kind}Cap`]))
      throw badValue(`${kind}Cap`, {
        zh: '上限不能低于下限',
        en: "The cap can't be below the floor",
      });
  }
}

export const cityRoutes = [
  handle(listCityProfiles, ({ db, input }) =>
    readPage(
      db.select().from(cityProfiles).orderBy(desc(cityProfiles.month), cityProfiles.id),
      db.$count(cityProfiles),
      input,
    ),
  ),

  handle(listCurrentCities, async ({ db, clock }) => {
    const all = await db.select().from(cityProfiles).orderBy(cityProfiles.month, cityProfiles.id);
    const byCity = [...groupBy(all, ({ city }) => city).values()];
    return {
      list: byCity.map(
        (profiles) => profiles.findLast(({ month }) => month <= clock.today()) ?? only(profiles),
      ),
    };
  }),

  handle(createCityProfile, (caller) =>
    caller.db.transaction(async (tx) => {
      checkLimits(caller.input);
      const profile = only(
        await tx.insert(cityProfiles).values(caller.input).returning().catch(explainTaken),
      );
      await audit(tx, caller, cityActions.add, {
        target: targetOf(profile),
        after: logged(profile),
      });
      return profile;
    }),
  ),

  handle(updateCityProfile, (caller) =>
    caller.db.transaction(async (tx) => {
      const { input } = caller;
      checkLimits(input);
      const old = await lockRow(tx, cityProfiles, CITY_PROFILE, input);
      await tx
        .update(cityProfiles)
        .set({ ...input, version: old.version + 1 })
        .where(eq(cityProfiles.id, old.id))
        .catch(explainTaken);
      await audit(tx, caller, cityActions.change, {
        target: targetOf(input),
        before: logged(old),
        after: logged(input),
      });
    }),
  ),

  handle(deleteCityProfile, (caller) =>
    caller.db.transaction(async (tx) => {
      const profile = await lockRow(tx, cityProfiles, CITY_PROFILE, caller.input);
      await tx.delete(cityProfiles).where(eq(cityProfiles.id, profile.id));
      await audit(tx, caller, cityActions.remove, {
        target: targetOf(profile),
        before: logged(profile),
      });
    }),
  ),
];
