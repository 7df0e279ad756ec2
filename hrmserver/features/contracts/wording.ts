/** A template's text with a contract's facts in it. Documents are in Chinese, whoever makes them. */
import { and, desc, eq, inArray, lte, type SQL } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { PLACE_NAMES } from '@/hrmserver/platform/pdf/blocks';
import type { Services } from '@/hrmserver/platform/services';
import { inCapitals } from '@/lib/common/capitals';
import { lastDayOf } from '@/lib/common/contract-term';
import { withThousands } from '@/lib/common/decimals';
import { escapeHtml } from '@/lib/common/escape-html';
import { fillTemplate, type Filled } from '@/lib/common/template-variables';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_TERM_LABELS,
  isCertificate,
  OPEN_ENDED,
  variablesOf,
  type ContractKind,
  type ContractTermName,
  type ContractVariable,
} from '@/lib/contract/contract-words';
import type { ContractTerms } from '@/lib/contract/contracts';
import type { Person } from './person';
import { changesIn } from './rules';
import { contracts, editions, templates, type Contract } from './tables';
import { CONTRACT, findAmended, type Comparison } from './terms';

export type Edition = typeof templates.$inferSelect & { html: string };

/** Each template with its latest text. */
export async function findEditions(db: Db, which: SQL | undefined): Promise<Edition[]> {
  const isLatest = and(
    eq(editions.templateId, templates.id),
    eq(editions.number, templates.edition),
  );
  const rows = await db
    .select({ template: templates, html: editions.html })
    .from(templates)
    .innerJoin(editions, isLatest)
    .where(which)
    .orderBy(templates.id);
  return rows.map(({ template, html }) => ({ ...template, html }));
}

export const dayInChinese = (day: string): string =>
  day.replace(/^(\d+)-0?(\d+)-0?(\d+)$/, '$1 年 $2 月 $3 日');

export const tableOf = (headings: string[], rows: string[][]): string => {
  const rowOf = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  return `<table>${rowOf(headings, 'th')}${rows.map((row) => rowOf(row, 'td')).join('')}</table>`;
};

function worded(terms: ContractTerms, name: ContractTermName): string {
  if (name === 'endDate') return dayInChinese(terms.endDate) || OPEN_ENDED.zh;
  return (name === 'wage' && terms.wage ? withThousands(terms.wage) : String(terms[name])) || '—';
}

const termOf = (first: string, last: string): string =>
  last
    ? `自 ${dayInChinese(first)}起至 ${dayInChinese(last)}止`
    : `无固定期限，自 ${dayInChinese(first)}起`;

/** `values` are HTML. */
export function fill(
  html: string,
  kind: ContractKind,
  values: Record<string, string | undefined>,
): Filled {
  const places = PLACE_NAMES.map((name) => [name, `<place name="${name}"></place>`] as const);
  const all = { ...values, ...Object.fromEntries(places) };
  const known = variablesOf(kind).map(({ key, label }) => ({
    key,
    label: label.zh,
    value: all[key],
  }));
  const blanks = Object.keys(values)
    .filter((key) => key.startsWith('?'))
    .map((key) => ({ key, label: key.slice(1), value: values[key] }));
  return fillTemplate(html.replace(/\{\{(?:\s|&nbsp;)*[?？](?:\s|&nbsp;)*/g, '{{?'), [
    ...known,
    ...blanks,
  ]);
}

/** The labels of what a template leaves to its drafter. */
export function blanksIn({ html, kind }: Pick<Edition, 'html' | 'kind'>): string[] {
  return fill(html, kind, Object.fromEntries(variablesOf(kind).map(({ key }) => [key, '-'])))
    .blanks;
}

export const namesWage = (kind: ContractKind, html: string): boolean =>
  !isCertificate(kind) || /\{\{(?:\s|&nbsp;)*wage/.test(html);

/** What a certificate speaks of: the person's latest contract, as it stands. */
async function findCertified(
  { db, cipher, clock }: Services,
  person: Person,
): Promise<Pick<ContractTerms, 'startDate' | 'endDate' | 'wage'>> {
  const isBegun = and(eq(contracts.state, 'done'), lte(contracts.startDate, clock.today()));
  const [latest] = await db
    .select()
    .from(contracts)
    .where(
      and(
        eq(contracts.userId, person.id),
        inArray(contracts.kind, ['labour', 'internship']),
        isBegun,
      ),
    )
    .orderBy(desc(contracts.startDate))
    .limit(1);
  if (!latest) return { startDate: person.hireDate, endDate: person.leaveDate, wage: '' };
  const terms = await findAmended(db, cipher, latest, clock.today());
  const isOver = terms.endDate !== '' && terms.endDate < clock.today();
  return { ...terms, wage: isOver ? '' : terms.wage };
}

export async function wordingOf(
  services: Services,
  contract: Contract,
  { html }: Edition,
  person: Person,
  { before, after }: Comparison,
): Promise<Filled> {
  const { db, cipher, clock } = services;
  const { kind, parentId, probationMonths } = contract;
  const { startDate, endDate, wage } = isCertificate(kind)
    ? await findCertified(services, person)
    : after;
  const parent = parentId ? await requireRow(db, contracts, CONTRACT, parentId) : undefined;
  const probationWage = after.probationWage || wage;
  const plain: Partial<Record<ContractVariable, string>> = {
    number: contract.number ?? '（提交时编号）',
    entity: after.entityName,
    name: person.name,
    idNumber: person.idNumber && cipher.decrypt(person.idNumber),
    mobile: person.mobile,
    address: person.address,
    department: after.deptName,
    post: after.postName,
    workplace: after.workplace,
    hireDate: dayInChinese(person.hireDate),
    leaveDate: dayInChinese(person.leaveDate),
    term: startDate && termOf(startDate, endDate),
    startDate: dayInChinese(startDate),
    endDate: worded(after, 'endDate'),
    probation: probationMonths
      ? `${probationMonths} 个月，${termOf(startDate, lastDayOf(startDate, probationMonths))}`
      : '无',
    wage: wage && withThousands(wage),
    wageInCapitals: wage && `人民币${inCapitals(wage)}`,
    probationWage: probationMonths
      ? probationWage && `${withThousands(probationWage)} 元`
      : '不适用',
    original:
      parent &&
      `《${CONTRACT_KIND_NAMES[parent.kind].zh}》（${parent.number ? `编号 ${parent.number}，` : ''}${dayInChinese(parent.startDate)}起）`,
    effectiveDate: dayInChinese(startDate),
    purpose: contract.note,
    today: dayInChinese(clock.today()),
  };
  const blanks = contract.blanks.map(({ label, value }) => [`?${label}`, value] as const);
  const values = [...Object.entries(plain), ...blanks].map(
    ([key, value = '']) => [key, escapeHtml(value)] as const,
  );
  const changes =
    before &&
    tableOf(
      ['条款', '变更前', '变更后'],
      changesIn(kind, before, after).map((name) => [
        CONTRACT_TERM_LABELS[name].zh,
        worded(before, name),
        worded(after, name),
      ]),
    );
  return fill(html, kind, { ...Object.fromEntries(values), changes });
}
