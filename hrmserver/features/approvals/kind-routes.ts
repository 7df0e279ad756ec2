import { and, eq, gt, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { posts } from '@/hrmserver/features/organisation/public';
import { roles } from '@/hrmserver/platform/access/tables';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { nameIn } from '@/hrmserver/platform/names';
import { badValue, notFound, refused } from '@/hrmserver/platform/refusal';
import {
  createKind,
  deleteKind,
  design,
  DESIGN_LIMITS,
  getKindDraft,
  listKinds,
  listOpenKinds,
  saveDesign,
  updateKind,
  type kindForm,
} from '@/lib/contract/approval-design';
import { allSteps } from '@/lib/contract/approval-rules';
import { findNames } from './describe-route';
import { hasPermission } from '@/lib/common/permissions';
import { applyPathOf, findKnown, idsIn, publishDesign } from './kinds';
import { checkDesign } from './rules/check-design';
import { KIND } from './submit';
import { kinds, requests, versions, type Kind } from './tables';
import { isActive } from './world';

const edits = editActions(
  'approvalKind',
  { ...KIND, en: 'a kind of request' },
  {
    name: { zh: '名称', en: 'Name' },
    isOn: { zh: '启用', en: 'On' },
    adminName: { zh: '流程管理员', en: 'Flow administrator' },
  },
);
const published: AuditAction = {
  name: 'approvalKind.publish',
  label: { zh: '发布审批流程', en: 'Published an approval flow' },
};
export const kindActions = [...Object.values(edits), published];

const MOST_KINDS = 200;
/** A draft may run somewhat over what can be published, so that no work is lost. */
const MOST_DRAFT_STEPS = 2 * DESIGN_LIMITS.steps;

const FIRST_DRAFT = design.parse({
  form: [{ key: 'reason', type: 'paragraph', label: '事由', labelEn: 'Reason', isRequired: true }],
  flow: [{ key: 'manager', type: 'approver' }],
});

async function findKinds(
  { db, clock }: SignedIn,
  where?: SQL,
): Promise<(z.output<typeof listKinds.reply>['list'][number] & Kind)[]> {
  const hasChanges = sql<boolean>`${kinds.draft} is distinct from ${versions.design}`;
  const rows = await db
    .select({
      kind: kinds,
      admin: { id: users.id, name: users.name },
      publishedAt: versions.publishedAt,
      hasChanges,
    })
    .from(kinds)
    .leftJoin(users, eq(users.id, kinds.adminId))
    .leftJoin(versions, and(eq(versions.kindId, kinds.id), eq(versions.number, kinds.published)))
    .where(where)
    .orderBy(kinds.sort, kinds.id);
  return rows.map(({ kind, admin, publishedAt, ...row }) => ({
    ...kind,
    ...row,
    admin: admin ?? undefined,
    publishedAt: clock.format(publishedAt) ?? undefined,
    status: kind.isOn ? '0' : '1',
    isFixed: kind.applyPath !== '',
  }));
}

async function valuesOf(
  { db, clock }: SignedIn,
  form: z.output<typeof kindForm>,
): Promise<
  Pick<Kind, 'name' | 'nameEn' | 'description' | 'sort' | 'isOn' | 'adminId'> & {
    adminName: string;
  }
> {
  const { name, nameEn, description, sort, status, adminId = null } = form;
  const [admin] = await db
    .select()
    .from(users)
    .where(and(eq(users.id, adminId ?? 0), isActive(clock)));
  if (adminId && !admin)
    throw badValue('adminId', { zh: '必须是在职员工', en: 'Must be a current member of staff' });
  return {
    name,
    nameEn,
    description,
    sort,
    adminId,
    isOn: status === '0',
    adminName: admin?.name ?? '',
  };
}

export const kindRoutes: Route[] = [
  handle(listOpenKinds, async ({ db, locale, user, modules }) => {
    const isOffered = ({ key }: Kind): boolean =>
      hooksOf(modules, 'permissionToAsk')
        .flatMap((hook) => hook[key ?? ''] ?? [])
        .every((needed) => hasPermission(user, [needed]));
    const rows = await db
      .select()
      .from(kinds)
      .where(and(eq(kinds.isOn, true), gt(kinds.published, 0)))
      .orderBy(kinds.sort, kinds.id);
    return {
      list: rows.filter(isOffered).map((kind) => ({
        ...kind,
        name: nameIn(locale, kind.name, kind.nameEn),
        path: applyPathOf(kind),
      })),
    };
  }),

  handle(listKinds, async (caller) => {
    const [all, { page, limit }] = [await findKinds(caller), caller.input];
    const list = all.slice((page - 1) * limit, page * limit);
    return { list, page, limit, total: all.length, pages: Math.ceil(all.length / limit) };
  }),

  handle(getKindDraft, async (caller) => {
    const { db, locale } = caller;
    const [kind] = await findKinds(caller, eq(kinds.id, caller.input.id));
    if (!kind) throw notFound(KIND);
    const named = idsIn(kind.draft, 'people');
    const nameOf = await findNames(db, named);
    return {
      ...kind,
      people: named.map((id) => ({ id, name: nameOf(id) })),
      roles: (await db.select().from(roles).orderBy(roles.id)).map(({ id, name, nameEn }) => ({
        id,
        name: nameIn(locale, name, nameEn),
      })),
      posts: await db.select().from(posts).orderBy(posts.sort, posts.id),
    };
  }),

  handle(createKind, async (caller) => {
    const { adminName, ...values } = await valuesOf(caller, caller.input);
    return caller.db.transaction(async (tx) => {
      if ((await tx.$count(kinds)) >= MOST_KINDS)
        throw refused({
          zh: `最多 ${MOST_KINDS} 种申请类型`,
          en: `There can be ${MOST_KINDS} kinds of request at most`,
        });
      await audit(tx, caller, edits.add, {
        target: values.name,
        after: asText({ ...values, adminName }),
      });
      return only(
        await tx
          .insert(kinds)
          .values({ ...values, draft: FIRST_DRAFT })
          .returning(),
      );
    });
  }),

  handle(updateKind, async (caller) => {
    const { adminName, ...values } = await valuesOf(caller, caller.input);
    await caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, kinds, KIND, caller.input);
      await tx
        .update(kinds)
        .set({ ...values, version: old.version + 1 })
        .where(eq(kinds.id, old.id));
      const before = asText({
        ...old,
        adminName: (await findNames(tx, [old.adminId]))(old.adminId),
      });
      await audit(tx, caller, edits.change, {
        target: values.name,
        before,
        after: asText({ ...values, adminName }),
      });
    });
  }),

  handle(saveDesign, (caller) =>
    caller.db.transaction(async (tx) => {
      const { form, flow, publish } = caller.input;
      if (allSteps(flow).length > MOST_DRAFT_STEPS)
        throw refused({
          zh: `流程最多 ${DESIGN_LIMITS.steps} 步`,
          en: `A flow has ${DESIGN_LIMITS.steps} steps at most`,
        });
      const kind = await lockRow(tx, kinds, KIND, caller.input);
      const [draft, version] = [
        { flow, form: kind.applyPath ? kind.draft.form : form },
        kind.version + 1,
      ];
      await tx.update(kinds).set({ draft, version }).where(eq(kinds.id, kind.id));
      const problems = publish ? checkDesign(draft, await findKnown(tx, caller, draft)) : [];
      if (publish && problems.length === 0) {
        await publishDesign(tx, caller, kind, draft);
        await audit(tx, caller, published, { target: `${kind.name} v${kind.published + 1}` });
      }
      return {
        version,
        problems: problems.map((problem) => ({
          ...problem,
          message: problem.message[caller.locale],
        })),
      };
    }),
  ),

  handle(deleteKind, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, kinds, KIND, caller.input);
      if (old.applyPath || (await tx.$count(requests, eq(requests.kindId, old.id))) > 0) {
        throw refused({
          zh: '已有申请或属于其他功能的类型不能删除，可以改为停用',
          en: 'A kind that has requests, or belongs to another area, cannot be deleted; turn it off instead',
        });
      }
      await tx.delete(kinds).where(eq(kinds.id, old.id));
      await audit(tx, caller, edits.remove, { target: old.name, before: asText(old) });
    }),
  ),
];
