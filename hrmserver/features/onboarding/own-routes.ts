import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import {
  nameTerms,
  NO_VALUES,
  refuseFaults,
  withChanges,
} from '@/hrmserver/features/organisation/public';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import { HOUR } from '@/hrmserver/platform/clock';
import { readConfig } from '@/hrmserver/platform/configuration/cache';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { findEnabledEntries } from '@/hrmserver/platform/dictionaries/values';
import { handleOpen, type Caller, type Route } from '@/hrmserver/platform/http/route';
import { maskedAddress } from '@/hrmserver/platform/identity/passes';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { tell } from '@/hrmserver/platform/messages/tell';
import { nameIn } from '@/hrmserver/platform/names';
import { badValue, Refusal, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { discardFiles, releaseBytes, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { describeFile, onlyUpload } from '@/hrmserver/platform/storage/files';
import { signedUrl } from '@/hrmserver/platform/storage/signed-address';
import { files, type StoredFile } from '@/hrmserver/platform/storage/tables';
import { COMPANY_NAME_KEY } from '@/lib/contract/configuration';
import {
  checkEntryLink,
  confirmEntryCode,
  getOwnEntry,
  removeEntryDocument,
  saveEntryDraft,
  sendEntryCode,
  submitEntry,
  uploadEntryDocument,
  type entryDocument,
} from '@/lib/contract/entry';
import { DOCUMENT_NAMES, requiredDocuments, type EntryDraft } from '@/lib/contract/entry-form';
import { Errno } from '@/lib/contract/errno';
import { MANAGE_ENTRIES, pathOfEntry } from '@/lib/contract/onboarding';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { addDocument, extensionOf, findDocuments, kindOf } from './documents';
import {
  changeEntry,
  ENTRY,
  ENTRY_FILE,
  formOf,
  requireState,
  sealed,
  stateOf,
  termsOf,
  WITH_THE_HIRE,
} from './entries';
import { entryPasses, keyOfSubmission } from './invite';
import { entries, type Entry } from './tables';

const showDocument = (services: Services, file: StoredFile): z.output<typeof entryDocument> => ({
  ...describeFile(file),
  url: signedUrl(services, file, 4 * HOUR),
  kind: kindOf(file),
});

/** Runs on the key's form, while that is the new hire's to change. */
async function editOwn<T>(
  caller: Caller,
  { key, version }: { key: string; version?: number },
  work: (tx: Tx, entry: Entry) => Promise<T>,
): Promise<T> {
  const { subjectId: id } = await entryPasses.admit(caller, key);
  await countTry(caller, { key: `entry-saves:${id}`, tries: 2000, minutes: 60 });
  return caller.db.transaction(async (tx) => {
    const entry = await lockRow(tx, entries, ENTRY, { id });
    requireState(entry, WITH_THE_HIRE);
    if (version === undefined || version === entry.formVersion) return work(tx, entry);
    throw new Refusal(Errno.stale, {
      zh: '这份表已在另一个窗口或设备上修改，请刷新页面',
      en: 'This form has been changed in another window or on another device; reload the page',
    });
  });
}

/** By the staff record's own rules, so that joining can't fail on what only the new hire can mend. */
async function checkForm(
  tx: Tx,
  { clock }: Services,
  entry: Entry,
  form: EntryDraft,
): Promise<void> {
  const coded = [
    ['idType', 'idType', form.idType],
    ['sex', 'sex', form.sex],
    ...form.education.map(
      ({ degree }, at) => [`education.${at}.degree`, 'degree', degree] as const,
    ),
  ] as const;
  for (const [field, type, code] of coded) {
    const known = await findEnabledEntries(tx, STAFF_DICTIONARIES[type]);
    if (code && !known.some(({ value }) => value === code))
      throw badValue(`form.${field}`, { zh: '请从列表中选择', en: 'Choose one from the list' });
  }
  try {
    const values = withChanges(NO_VALUES, { ...form, hireDate: entry.startDate });
    refuseFaults(values, { today: clock.today(), leaveDate: '' });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw badValue(`form.${Object.keys(error.fields ?? {})[0]}`, error.text);
  }
  const kinds = (await findDocuments(tx, entry.id)).map(kindOf);
  const missing = requiredDocuments(form.idType).find((kind) => !kinds.includes(kind));
  if (!missing) return;
  const { zh, en } = DOCUMENT_NAMES[missing];
  throw refused({ zh: `请上传${zh}的照片`, en: `A photo is missing: ${en}` });
}

export const ownRoutes: Route[] = [
  handleOpen(checkEntryLink, async (caller) => ({
    address: maskedAddress(await entryPasses.byLink(caller, caller.input.token)),
    companyName: await readConfig(caller, COMPANY_NAME_KEY),
  })),

  handleOpen(sendEntryCode, async (caller) => {
    const purpose = { zh: '打开入职登记表', en: 'open your joining form' };
    await entryPasses.sendCode(
      caller,
      await entryPasses.byLink(caller, caller.input.token),
      purpose,
    );
  }),

  handleOpen(confirmEntryCode, async (caller) => {
    const pass = await entryPasses.byLink(caller, caller.input.token);
    return { key: await entryPasses.confirm(caller, pass, caller.input.code) };
  }),

  handleOpen(getOwnEntry, async (caller) => {
    const { db, clock, locale } = caller;
    const { subjectId } = await entryPasses.admit(caller, caller.input.key);
    const entry = await requireRow(db, entries, ENTRY, subjectId);
    const choicesOf = async (type: string): Promise<{ value: string; label: string }[]> =>
      (await findEnabledEntries(db, type)).map(({ value, label, labelEn }) => ({
        value,
        label: nameIn(locale, label, labelEn),
      }));
    return {
      state: stateOf(caller, entry),
      isEditable: WITH_THE_HIRE.includes(entry.state),
      returnReason: entry.state === 'returned' ? entry.reason : '',
      linkExpiresAt: clock.format(entry.linkExpiresAt),
      terms: await nameTerms(db, termsOf(caller, entry), true),
      form: formOf(caller, entry),
      version: entry.formVersion,
      documents: (await findDocuments(db, entry.id)).map((file) => showDocument(caller, file)),
      choices: {
        idType: await choicesOf(STAFF_DICTIONARIES.idType),
        sex: await choicesOf(STAFF_DICTIONARIES.sex),
        degree: await choicesOf(STAFF_DICTIONARIES.degree),
      },
    };
  }),

  handleOpen(saveEntryDraft, (caller) =>
    editOwn(caller, caller.input, async (tx, entry) => {
      const version = entry.formVersion + 1;
      // Not through `changeEntry`: their typing must not make HR's open dialog stale.
      await tx
        .update(entries)
        .set({
          form: sealed(caller, caller.input.form),
          formVersion: version,
          state: entry.state === 'invited' ? 'filling' : entry.state,
        })
        .where(eq(entries.id, entry.id));
      return { version };
    }),
  ),

  handleOpen(submitEntry, (caller) =>
    editOwn(caller, caller.input, async (tx, old) => {
      const { form } = caller.input;
      await checkForm(tx, caller, old, form);
      const entry = await changeEntry(tx, old, {
        form: sealed(caller, form),
        formVersion: old.formVersion + 1,
        state: 'submitted',
        consentAt: caller.clock.now(),
        reason: '',
      });
      if (isQuiet(caller)) return;
      // It names nobody, since it goes to every holder whatever their scope.
      await tell(tx, caller, await findPermitted(tx, MANAGE_ENTRIES), {
        key: keyOfSubmission(entry),
        type: 'info',
        title: { zh: '入职登记', en: 'A joining form' },
        content: {
          zh: '有一位新员工提交了登记表，请审核',
          en: 'A new hire has sent in their form, for review',
        },
        link: pathOfEntry(entry.id),
      });
    }),
  ),

  handleOpen(uploadEntryDocument, async (caller) => {
    const { key, kind } = caller.input;
    await entryPasses.admit(caller, key);
    const upload = onlyUpload(caller.uploads);
    const extension = await extensionOf(upload);
    const blob = await caller.blobs.take(upload.path);
    const stored = { kind, extension, blob, size: upload.size };
    return editOwn(caller, { key }, async (tx, { id }) =>
      showDocument(caller, await addDocument(tx, caller, id, stored)),
    ).catch(async (error: unknown) => {
      await releaseBytes(caller, [blob]);
      throw error;
    });
  }),

  handleOpen(removeEntryDocument, async (caller) => {
    await editOwn(caller, caller.input, (tx, entry) =>
      discardFiles(
        tx,
        and(
          eq(files.id, caller.input.id),
          eq(files.ownerKind, ENTRY_FILE),
          eq(files.ownerId, entry.id),
        ),
      ),
    );
    await removeDiscarded(caller);
  }),
];
