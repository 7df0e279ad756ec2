import { and, desc, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { editActions } from '@/hrmserver/platform/audit/edit-actions';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import type { Composed } from '@/hrmserver/platform/pdf/pdf';
import { badValue, notFound, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { findUnknownVariable } from '@/lib/common/template-variables';
import {
  deleteContractTemplate,
  getContractTemplate,
  listContractTemplates,
  MOST_CONTRACT_TEMPLATES,
  previewContractTemplate,
  saveContractTemplate,
  type contractTemplateForm,
} from '@/lib/contract/contract-templates';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_KINDS,
  CONTRACT_VARIABLES,
  isCertificate,
  variablesOf,
} from '@/lib/contract/contract-words';
import { BUILT_IN_TEMPLATES } from './built-in-templates';
import { compose, requireLegible } from './documents';
import { lockContracts } from './store';
import { contracts, editions, templates, UNIQUE_TEMPLATE } from './tables';
import { blanksIn, fill, findEditions } from './wording';

type Form = z.output<typeof contractTemplateForm>;

const TEMPLATE = { zh: '合同模板', en: 'contract template' };
const MOST_BLANKS = 50;

export const templateActions = editActions(
  'contractTemplate',
  { ...TEMPLATE, en: `a ${TEMPLATE.en}` },
  { edition: { zh: '版本', en: 'Edition' } },
);

export function installTemplates({ db, clock }: Services): Promise<void> {
  return installOnce(db, 'contract-templates', async (tx) => {
    for (const kind of CONTRACT_KINDS) {
      const template = { kind, name: CONTRACT_KIND_NAMES[kind].zh, isOn: true, edition: 1 };
      const { id } = only(await tx.insert(templates).values(template).returning());
      await tx.insert(editions).values({
        templateId: id,
        number: 1,
        html: BUILT_IN_TEMPLATES[kind],
        savedAt: clock.now(),
      });
    }
  });
}

function sampleOf(
  caller: SignedIn,
  { kind, html }: Pick<Form, 'kind' | 'html'>,
): Promise<Composed> {
  const unknown = findUnknownVariable(
    html,
    variablesOf(kind).map(({ key }) => key),
  )?.replace(/<[^>]*>/g, '');
  if (unknown !== undefined)
    throw badValue('html', {
      zh: `“${unknown}”不是这类文件的变量，或它的格式不统一；请删除后用按钮插入`,
      en: `“${unknown}” is no variable of this kind, or is formatted in part; delete it and insert it by its button`,
    });
  return compose(caller, fill(html, kind, {}).text, {
    title: CONTRACT_KIND_NAMES[kind].zh,
    footer: '样张',
  });
}

/** It is printed once now, so that what would stop a contract is found by whoever can mend it. */
async function requirePrintable(caller: SignedIn, form: Form): Promise<void> {
  const sample = await sampleOf(caller, form);
  requireLegible(sample);
  const needed = isCertificate(form.kind) ? (['seal'] as const) : (['seal', 'signature'] as const);
  const lacking = needed.find((wanted) => !sample.places.some(({ name }) => name === wanted));
  if (lacking) {
    const { zh, en } = CONTRACT_VARIABLES[lacking].label;
    throw badValue('html', { zh: `请插入“${zh}”`, en: `Insert “${en}”` });
  }
  if (blanksIn(form).length > MOST_BLANKS)
    throw badValue('html', {
      zh: `最多 ${MOST_BLANKS} 个填空`,
      en: `It can have ${MOST_BLANKS} blanks`,
    });
}

async function save(caller: SignedIn, form: Form): Promise<number> {
  const { db, user, clock } = caller;
  const { name, isOn, html } = form;
  const { kind } = form.id ? await requireRow(db, templates, TEMPLATE, form.id) : form;
  await requirePrintable(caller, { ...form, kind });
  return db
    .transaction(async (tx) => {
      if (form.id) await lockRow(tx, templates, TEMPLATE, { id: form.id, version: form.version });
      else if ((await tx.$count(templates)) >= MOST_CONTRACT_TEMPLATES)
        throw refused({
          zh: `最多 ${MOST_CONTRACT_TEMPLATES} 个模板`,
          en: `There can be ${MOST_CONTRACT_TEMPLATES} templates`,
        });
      const [old] = await findEditions(tx, eq(templates.id, form.id ?? 0));
      const edition = (old?.edition ?? 0) + Number(old?.html !== html);
      const row = { name, kind, isOn, edition, version: (old?.version ?? 0) + 1 };
      const { id } = only(
        await (old
          ? tx.update(templates).set(row).where(eq(templates.id, old.id)).returning()
          : tx.insert(templates).values(row).returning()),
      );
      if (edition !== old?.edition)
        await tx.insert(editions).values({
          html,
          templateId: id,
          number: edition,
          savedBy: user.name,
          savedAt: clock.now(),
        });
      await audit(tx, caller, old ? templateActions.change : templateActions.add, {
        target: name,
        before: { edition: String(old?.edition ?? '') },
        after: { edition: String(edition) },
      });
      return id;
    })
    .catch(whenTaken(UNIQUE_TEMPLATE, 'name'));
}

export const templateRoutes: Route[] = [
  handle(listContractTemplates, ({ db, input }) =>
    readPage(db.select().from(templates).orderBy(templates.id), db.$count(templates), input),
  ),

  handle(getContractTemplate, async ({ db, clock, input }) => {
    const template = await requireRow(db, templates, TEMPLATE, input.id);
    const isOwn = eq(editions.templateId, template.id);
    const [wanted] = await db
      .select()
      .from(editions)
      .where(and(isOwn, eq(editions.number, input.edition ?? template.edition)));
    if (!wanted) throw notFound({ zh: '版本', en: 'edition' });
    const { number, savedBy, savedAt } = editions;
    const all = await db
      .select({ number, savedBy, savedAt })
      .from(editions)
      .where(isOwn)
      .orderBy(desc(number));
    return {
      ...template,
      html: wanted.html,
      editions: all.map((one) => ({ ...one, savedAt: clock.format(one.savedAt) })),
    };
  }),

  handle(saveContractTemplate, async (caller) => ({ id: await save(caller, caller.input) })),

  handle(previewContractTemplate, async (caller) => ({
    pdf: Buffer.from((await sampleOf(caller, caller.input)).bytes).toString('base64'),
  })),

  handle(deleteContractTemplate, (caller) =>
    caller.db.transaction(async (tx) => {
      await lockContracts(tx);
      const { id, name } = await lockRow(tx, templates, TEMPLATE, caller.input);
      if ((await tx.$count(contracts, eq(contracts.templateId, id))) > 0)
        throw refused({
          zh: '已有文件用过这个模板，只能停用',
          en: 'Documents were made from it, so it can only be turned off',
        });
      await tx.delete(templates).where(eq(templates.id, id));
      await audit(tx, caller, templateActions.remove, { target: name });
    }),
  ),
];
