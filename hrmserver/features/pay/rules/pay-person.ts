import { endsOfMonth, monthAfter } from '@/lib/common/months';
import { INPUTS } from '@/lib/contract/pay-words';
import { backPayOf } from './back-pay';
import { nameOfKey } from './book';
import { noticesOn } from './checks';
import { coverOf } from './cover';
import type { Cover } from './cover-lines';
import type { Outcome, Person, Setting, Slip } from './facts';
import { LineError, type WageFacts } from './item-lines';
import { splitAmount, workOut } from './slip';
import { termsOn } from './spans';
import { hireDateBy, lastDayIn, wageFactsOf } from './wage-facts';

function slipOf(setting: Setting, person: Person, wages: WageFacts, cover?: Cover): Slip {
  const { book, table, kind, month, payMonth, departments } = setting;
  const { history, taxYear, name, staffNo, payee } = person;
  const lastDay = wages.spans.at(-1)?.last ?? endsOfMonth(month)[1];
  const terms = termsOn(history, lastDay);
  const tax = {
    table,
    payMonth,
    before: person.latest?.year,
    rule: taxYear?.rule ?? 'auto',
    opening: taxYear?.opening,
    deductions: person.deductions,
    employedSince: terms && hireDateBy(history, lastDay).slice(0, 7),
  };
  const { lines, ...worked } = workOut(book, wages, tax, cover);

  const own = person.deptId ?? 0;
  const given = terms?.salary?.costShares ?? [];
  const shares = given.length > 0 ? given : [{ deptId: own, percent: 100 }];
  const [gross, employer] = [worked.totals.gross, worked.totals.employer].map((amount) =>
    splitAmount(
      amount,
      shares.map(({ percent }) => percent),
    ),
  );
  const [day, days] = [lastDayIn(history, month), Number(wages.values.leaveDays ?? 0)];
  return {
    lines,
    figures: {
      ...{ ...worked, kind, month, name, staffNo, payee, wages },
      deptName: departments.get(own) ?? '',
      lastNet: person.lastMonth?.totals.net ?? '',
    },
    costs: shares.map(({ deptId }, at) => ({
      deptId: departments.has(deptId) ? deptId : own,
      gross: gross?.[at] ?? '0',
      employer: employer?.[at] ?? '0',
    })),
    payout: day && days > 0 ? { day, days } : undefined,
  };
}

/** One person's slip, if they are owed one and it can be made, and what should be looked at. */
export function payPerson(setting: Setting, person: Person): Outcome {
  if (person.entry?.isLeftOut) return { notices: [{ kind: 'leftOut', detail: person.entry.note }] };
  const wages = wageFactsOf(setting, person);
  const { cover, notices } = coverOf(setting, person, wages.spans);
  const hasAmounts = Object.keys(wages.values).some((key) => !INPUTS.some((one) => one === key));
  const isKnown = wages.spans.every(({ schemeId, wage }) => schemeId && wage);
  let slip: Slip | undefined;
  try {
    if (isKnown && (wages.spans.length > 0 || hasAmounts))
      slip = slipOf(setting, person, wages, cover);
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    const [item, { zh, en }] = [nameOfKey(setting.book.items, String(error.itemId)), error.text];
    notices.push({ kind: 'formula', detail: { zh: `${item.zh}：${zh}`, en: `${item.en}: ${en}` } });
  }
  const found = noticesOn({ ...setting, person, wages, figures: slip?.figures });
  const backPay = backPayOf(setting, person);
  if (backPay) notices.push(backPay);
  if (setting.skipsMonth)
    notices.push({ kind: 'skippedMonth', detail: monthAfter(setting.month, -1), isGeneral: true });
  return { slip, notices: [...notices, ...found] };
}
