import { eq } from 'drizzle-orm';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import type { Services } from '@/hrmserver/platform/services';
import { describeFile, findFilesAt, findFilesOf } from '@/hrmserver/platform/storage/files';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import type { FormField } from '@/lib/contract/approval-design';
import { REQUEST } from './case';
import { findStanding } from './policy';
import { rowsOf, type Values } from './rules/values';
import { fileFields } from './tables';

export const FILE_FIELD = 'approval-field';

export type Attached = Map<string, StoredFile[]>;

/** Takes the files out of the values, which are then stored without them. */
export async function takeFiles(
  caller: SignedIn,
  form: FormField[],
  values: Values,
): Promise<Attached> {
  const attached: Attached = new Map();
  for (const { key } of form.filter(({ type }) => type === 'file')) {
    attached.set(
      key,
      await findFilesAt(
        caller,
        `values.${key}`,
        rowsOf(values[key]).map(({ url = '' }) => url),
      ),
    );
    Reflect.deleteProperty(values, key);
  }
  return attached;
}

export async function storeFiles(
  tx: Tx,
  services: Services,
  requestId: number,
  attached: Attached,
): Promise<void> {
  for (const [fieldKey, wanted] of attached) {
    const target = [fileFields.requestId, fileFields.fieldKey];
    const { id } = only(
      await tx
        .insert(fileFields)
        .values({ requestId, fieldKey })
        .onConflictDoUpdate({ target, set: { fieldKey } })
        .returning(),
    );
    await setFilesOf(tx, services, { kind: FILE_FIELD, id }, wanted);
  }
}

/** By field key. */
export async function findFiles(db: Db, requestId: number): Promise<Record<string, unknown>> {
  const fields = await db.select().from(fileFields).where(eq(fileFields.requestId, requestId));
  const found = await findFilesOf(
    db,
    FILE_FIELD,
    fields.map(({ id }) => id),
    'attachment',
  );
  return Object.fromEntries(
    fields.map(({ id, fieldKey }) => [fieldKey, (found.get(id) ?? []).map(describeFile)]),
  );
}

export async function mayReadFile(
  db: Db,
  user: User,
  id: number,
  services: Services,
): Promise<boolean> {
  const { requestId, fieldKey } = await requireRow(db, fileFields, REQUEST, id);
  const standing = await findStanding(db, services, user, requestId);
  return standing !== undefined && !standing.hiddenFields.includes(fieldKey);
}
