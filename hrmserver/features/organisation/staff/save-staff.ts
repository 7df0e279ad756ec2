import { and, eq, gt, isNotNull } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Change } from '@/hrmserver/platform/audit/tables';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { LINK_LIFE, mailResetLink, makeResetLink } from '@/hrmserver/platform/identity/reset-links';
import { users } from '@/hrmserver/platform/identity/tables';
import { hasSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import { badValue, forbidden, stale } from '@/hrmserver/platform/refusal';
import { findFilesOf, findReadableFile, keyInUrl } from '@/hrmserver/platform/storage/files';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import type { assignStaff, createStaff, updateOwnRecord, updateStaff } from '@/lib/contract/staff';
import { privateFields } from '@/lib/contract/staff-fields';
import { staffEvents, staffRecords } from '../tables';
import { audited, staffActions, targetOf } from './audit-actions';
import { checkReferences, explainTaken } from './check-values';
import { describeChanges, isJobField, recordEvents } from './history';
import {
  findStanding,
  lockPerson,
  mayEditAccount,
  mayMove,
  MOVES_PAY,
  STAFF_RECORD,
  type StaffRight,
  type Standing,
} from './policy';
import { withChanges } from './rules';
import { giveStaffRole } from './staff-role';
import { refuseFaults, storeChange } from './store-change';
import { columnsOf, NO_VALUES, type StaffValues } from './values';

type Request<C extends { request: z.ZodType }> = z.output<C['request']>;

function inTransaction<T>({ db }: SignedIn, work: (tx: Tx) => Promise<T>): Promise<T> {
  return db.transaction(work).catch(explainTaken);
}

/** Nobody puts a person where they can no longer reach them. */
export async function requireStillReached(
  tx: Tx,
  { user }: SignedIn,
  right: StaffRight,
  id: number,
): Promise<Standing> {
  const standing = await findStanding(tx, user, id);
  if (standing?.[right]) return standing;
  throw badValue('deptId', {
    zh: '该部门不在您的数据范围内',
    en: 'That department is outside your data scope',
  });
}

export function requirePrivateRight(standing: Standing, form: object): void {
  if (standing.private || !Object.keys(form).some((name) => name in privateFields.shape)) return;
  throw forbidden({ zh: '您没有修改个人信息的权限', en: 'You may not change private details' });
}

async function findFiles(
  caller: SignedIn,
  urls: string[] | undefined,
): Promise<StoredFile[] | undefined> {
  if (!urls) return undefined;
  const found: StoredFile[] = [];
  for (const url of new Set(urls))
    found.push(await findReadableFile(caller, { key: keyInUrl(url) ?? '' }));
  return found;
}

export async function replaceFiles(
  tx: Tx,
  caller: SignedIn,
  id: number,
  files?: StoredFile[],
): Promise<Change[]> {
  if (!files) return [];
  const old = (await findFilesOf(tx, STAFF_RECORD, [id], 'attachment')).get(id) ?? [];
  await setFilesOf(tx, caller, { kind: STAFF_RECORD, id }, files);
  const onlyIn = (some: StoredFile[], others: StoredFile[]): string =>
    some
      .filter((file) => !others.some((other) => other.id === file.id))
      .map(({ name }) => name)
      .join(', ');
  const change = { field: 'files', before: onlyIn(old, files), after: onlyIn(files, old) };
  return change.before || change.after ? [change] : [];
}

export async function insertStaff(
  tx: Tx,
  caller: SignedIn,
  given: Partial<StaffValues>,
  files?: StoredFile[],
): Promise<Account> {
  const { cipher, clock, user } = caller;
  const values = withChanges(NO_VALUES, given);
  refuseFaults(values, { today: clock.today(), leaveDate: '' });
  await checkReferences(tx, undefined, NO_VALUES, values);
  const columns = columnsOf(cipher, values);
  const account = only(
    await tx
      .insert(users)
      .values({ ...columns.account, createdAt: clock.now() })
      .returning(),
  );
  const { id } = account;
  await tx.insert(staffRecords).values({ userId: id, ...columns.record });
  requirePrivateRight(await requireStillReached(tx, caller, 'add', id), given);
  await replaceFiles(tx, caller, id, files);
  await giveStaffRole(tx, user, [id]);

  const changes = await describeChanges(tx, NO_VALUES, values);
  await recordEvents(tx, caller, [
    {
      userId: id,
      kind: 'joined',
      date: values.hireDate,
      changes: changes.filter(({ field }) => isJobField(field)),
    },
  ]);
  await audit(tx, caller, staffActions.add, { target: targetOf(values), ...audited(changes) });
  return account;
}

export async function addStaff(
  caller: SignedIn,
  form: Request<typeof createStaff>,
): Promise<{ id: number }> {
  const files = await findFiles(caller, form.files);
  if (form.invite && !(form.email && (await hasSystemSender(caller.db)))) {
    throw badValue('invite', {
      zh: '发送邀请需要填写邮箱，且管理员已设置系统发件人',
      en: 'An invitation needs their email, and a system sender set up by an administrator',
    });
  }
  return inTransaction(caller, async (tx) => {
    const account = await insertStaff(tx, caller, form, files);
    const { id } = account;
    if (form.invite)
      await mailResetLink(
        tx,
        caller,
        account,
        await makeResetLink(tx, caller, id, LINK_LIFE.given),
      );
    return { id };
  });
}

/** Moves are replayed in the order of their dates, so a new one can't be dated before the last. */
async function checkEffectiveDate(
  tx: Tx,
  { clock }: SignedIn,
  userId: number,
  date: string,
  isMove: boolean,
): Promise<void> {
  if (date > clock.today()) {
    throw badValue('effectiveDate', {
      zh: '生效日期不能晚于今天',
      en: "The effective date can't be in the future",
    });
  }
  const isLaterMove = and(
    eq(staffEvents.userId, userId),
    isNotNull(staffEvents.leftDeptId),
    gt(staffEvents.date, date),
  );
  if (isMove && (await tx.$count(staffEvents, isLaterMove)) > 0) {
    throw badValue('effectiveDate', {
      zh: '生效日期不能早于上一次部门调动',
      en: "The effective date can't be before their last change of department",
    });
  }
}

export async function changeStaff(
  caller: SignedIn,
  form: Request<typeof updateStaff>,
): Promise<void> {
  const { id, version, effectiveDate: date = caller.clock.today(), ...given } = form;
  const files = await findFiles(caller, given.files);
  await inTransaction(caller, async (tx) => {
    const { account, standing } = await lockPerson(tx, caller.user, 'edit', id);
    if (account.version !== version) throw stale();
    requirePrivateRight(standing, given);
    const isChanged = (name: 'loginName' | 'email' | 'deptId'): boolean =>
      given[name] !== undefined && given[name] !== account[name];
    if ((isChanged('loginName') || isChanged('email')) && !mayEditAccount(caller.user, standing)) {
      throw forbidden({
        zh: '该员工拥有您不能授予的角色，登录名和邮箱只能由管理员修改',
        en: "This person has a role that you can't grant, so an administrator must change their login name or email",
      });
    }
    if (isChanged('deptId') && !mayMove(caller.user, standing.roles)) throw forbidden(MOVES_PAY);
    await checkEffectiveDate(tx, caller, id, date, isChanged('deptId'));
    await storeChange(tx, caller, account, given, {
      date,
      also: await replaceFiles(tx, caller, id, files),
    });
    await requireStillReached(tx, caller, 'edit', id);
  });
}

export function assign(
  caller: SignedIn,
  { userIds, field, value }: Request<typeof assignStaff>,
): Promise<void> {
  return inTransaction(caller, async (tx) => {
    // In one order, so that two of these can't each wait for the other.
    for (const id of [...new Set(userIds)].sort((a, b) => a - b)) {
      const { account, standing } = await lockPerson(tx, caller.user, 'edit', id);
      const isMove = field === 'deptId' && value !== account.deptId;
      if (isMove && !mayMove(caller.user, standing.roles)) throw forbidden(MOVES_PAY);
      await storeChange(tx, caller, account, { [field]: value });
      if (field === 'deptId') await requireStillReached(tx, caller, 'edit', id);
    }
  });
}

export function changeOwnRecord(
  caller: SignedIn,
  { version, ...given }: Request<typeof updateOwnRecord>,
): Promise<void> {
  return inTransaction(caller, async (tx) => {
    const account = only(
      await tx.select().from(users).where(eq(users.id, caller.user.id)).for('no key update'),
    );
    if (account.version !== version) throw stale();
    await storeChange(tx, caller, account, given);
  });
}
