import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { legalEntities } from '@/hrmserver/features/organisation/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { onlyUpload } from '@/hrmserver/platform/storage/files';
import { requirePicture } from '@/hrmserver/platform/storage/pictures';
import { hasPermission } from '@/lib/common/permissions';
import {
  createSeal,
  deleteSeal,
  listSeals,
  MANAGE_SEALS,
  MOST_SEALS,
  setSealPicture,
  updateSeal,
  type sealForm,
} from '@/lib/contract/seal-register';
import { findActive, findSeals } from './find-seals';
import { cleanPicture, previewOf } from './ink';
import { SEAL } from './policy';
import { pictures, seals, UNIQUE_SEAL, uses } from './tables';

export const ENTITY = { zh: '法人主体', en: 'legal entity' };

const edits = editActions(
  'seal',
  { ...SEAL, en: 'a seal' },
  {
    name: { zh: '名称', en: 'Name' },
    entityName: { zh: '法人主体', en: 'Legal entity' },
    keepers: { zh: '保管人', en: 'Keepers' },
    widthMm: { zh: '宽（毫米）', en: 'Width in mm' },
    heightMm: { zh: '高（毫米）', en: 'Height in mm' },
    isOn: { zh: '启用', en: 'In use' },
  },
);
const pictureSet: AuditAction = {
  name: 'seal.picture',
  label: { zh: '上传印章图样', en: "Set a seal's picture" },
};
export const registerActions = [...Object.values(edits), pictureSet];

async function logged(db: Db, id: number): Promise<Record<string, string>> {
  const seal = only((await findSeals(db, eq(seals.id, id))).list);
  return asText({ ...seal, keepers: seal.keepers.map(({ name }) => name) });
}

async function checked(
  db: Db,
  form: z.output<typeof sealForm>,
): Promise<typeof seals.$inferInsert> {
  const keeperIds = await findActive(db, form.keeperIds);
  if (keeperIds.length < new Set(form.keeperIds).size)
    throw badValue('keeperIds', {
      zh: '保管人须是在职同事',
      en: 'Each keeper must be on the staff',
    });
  if (form.entityId) await requireRow(db, legalEntities, ENTITY, form.entityId);
  return { ...form, keeperIds, entityId: form.entityId ?? null };
}

/** What was approved, or is being approved, is what gets stamped. */
async function requireUnused(tx: Tx, sealId: number): Promise<void> {
  if ((await tx.$count(uses, and(eq(uses.sealId, sealId), eq(uses.type, 'pdf')))) === 0) return;
  throw refused({
    zh: '已有文件申请使用这枚印章，图样和尺寸不能再改；请停用它，另行登记',
    en: 'A PDF has been submitted for this seal, so its picture and size stay; turn it off and register another',
  });
}

export async function storePicture(caller: SignedIn, id: number, png: Buffer): Promise<void> {
  const [preview, kept] = [await previewOf(png), caller.cipher.encrypt(png.toString('base64'))];
  await caller.db.transaction(async (tx) => {
    const { name } = await lockRow(tx, seals, SEAL, { id });
    await requireUnused(tx, id);
    await tx.update(seals).set({ preview }).where(eq(seals.id, id));
    await tx
      .insert(pictures)
      .values({ sealId: id, png: kept })
      .onConflictDoUpdate({ target: pictures.sealId, set: { png: kept } });
    await audit(tx, caller, pictureSet, { target: name });
  });
}

const taken = whenTaken(UNIQUE_SEAL, 'name');

export const registerRoutes: Route[] = [
  handle(listSeals, ({ db, user, input }) =>
    findSeals(db, hasPermission(user, [MANAGE_SEALS]) ? undefined : eq(seals.isOn, true), input),
  ),

  handle(createSeal, (caller) =>
    caller.db
      .transaction(async (tx) => {
        if ((await tx.$count(seals)) >= MOST_SEALS)
          throw refused({
            zh: `最多登记 ${MOST_SEALS} 枚印章`,
            en: `The register holds ${MOST_SEALS} seals at most`,
          });
        const { id, name } = only(
          await tx
            .insert(seals)
            .values(await checked(tx, caller.input))
            .returning(),
        );
        await audit(tx, caller, edits.add, { target: name, after: await logged(tx, id) });
        return { id };
      })
      .catch(taken),
  ),

  handle(updateSeal, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const { input } = caller;
        const old = await lockRow(tx, seals, SEAL, input);
        if (old.widthMm !== input.widthMm || old.heightMm !== input.heightMm)
          await requireUnused(tx, old.id);
        const before = await logged(tx, old.id);
        const row = { ...(await checked(tx, input)), version: old.version + 1 };
        await tx.update(seals).set(row).where(eq(seals.id, old.id));
        await audit(tx, caller, edits.change, {
          target: old.name,
          before,
          after: await logged(tx, old.id),
        });
      })
      .catch(taken),
  ),

  handle(setSealPicture, async (caller) => {
    const upload = onlyUpload(caller.uploads);
    await requirePicture(upload);
    await storePicture(caller, caller.input.id, await cleanPicture(upload.path));
  }),

  handle(deleteSeal, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, name } = await lockRow(tx, seals, SEAL, caller.input);
      if ((await tx.$count(uses, eq(uses.sealId, id))) > 0)
        throw refused({
          zh: '这枚印章已有用印记录，只能停用',
          en: 'This seal is in the log, so it can only be turned off',
        });
      await audit(tx, caller, edits.remove, { target: name, before: await logged(tx, id) });
      await tx.delete(seals).where(eq(seals.id, id));
    }),
  ),
];
