import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { LINK_LIFE, mailResetLink, makeResetLink } from '@/hrmserver/platform/identity/reset-links';
import { users } from '@/hrmserver/platform/identity/tables';
import { refuseErrors, wordRemarks } from '@/hrmserver/platform/imports/remarks';
import { runImport, type Report } from '@/hrmserver/platform/imports/run';
import { hasSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import { badValue } from '@/hrmserver/platform/refusal';
import { readSheet, type Remark } from '@/hrmserver/platform/sheets/read-sheet';
import { passesLuhn } from '@/lib/common/personal-numbers';
import { importStaff } from '@/lib/contract/staff-sheets';
import { STAFF_COLUMNS } from './columns';
import { makePlan } from './make-plan';
import type { Fault, Planned } from './plan';
import { countsOf, notesOn, showPerson } from './show-plan';
import { storePlan } from './store-plan';

export const COUNT_LABELS = {
  added: { zh: '新增', en: 'Added' },
  changed: { zh: '更新', en: 'Updated' },
};

export const importAction: AuditAction = {
  name: 'staff.import',
  label: { zh: '导入员工', en: 'Imported staff' },
  fields: { ...COUNT_LABELS, invited: { zh: '邀请', en: 'Invited' } },
};

function doubtsAbout({ stored, before, after, changed }: Planned, invite: boolean): Fault[] {
  const doubts: Fault[] = [];
  const doubt = (key: Fault['key'], zh: string, en: string): unknown =>
    doubts.push({ key, text: { zh, en } });
  if (stored && changed.includes('name')) {
    doubt(
      'name',
      `该登录名属于“${before.name}”，将被改名；如果是另一个人，请换一个登录名`,
      `This login name is ${before.name}'s, who will be renamed. If this is someone else, give them another`,
    );
  }
  if (changed.includes('bankAccount') && !passesLuhn(after.bankAccount)) {
    doubt(
      'bankAccount',
      '未通过银行卡校验，请核对',
      'It fails the check for a bank card; look at it again',
    );
  }
  if (invite && !stored && !after.email)
    doubt('email', '没有邮箱，不会收到邀请', 'No email, so no invitation');
  return doubts;
}

async function sendInvitations(tx: Tx, caller: SignedIn, ids: number[]): Promise<void> {
  for (const account of await tx.select().from(users).where(amongIds(users.id, ids))) {
    await mailResetLink(
      tx,
      caller,
      account,
      await makeResetLink(tx, caller, account.id, LINK_LIFE.given),
    );
  }
}

async function importFile(
  caller: SignedIn,
  file: Upload,
  { dryRun, invite, limit }: z.output<typeof importStaff.request>,
  report: Report,
): Promise<z.output<typeof importStaff.reply>> {
  const { locale } = caller;
  const sheet = await readSheet(file, STAFF_COLUMNS);
  const plan = await makePlan(caller, sheet.rows, report);
  const titles = new Map(STAFF_COLUMNS.map(({ key, title }) => [key, title[locale]]));
  const remarks = (pick: (person: Planned) => Fault[]): Remark[] =>
    plan.people.flatMap((person) =>
      pick(person).map(({ key, text }) => ({
        row: person.source.number,
        column: sheet.headings[key] ?? titles.get(key) ?? '',
        text,
      })),
    );
  const errors = [...sheet.errors, ...remarks(({ faults }) => faults)];
  const warnings = [...sheet.warnings, ...remarks((person) => doubtsAbout(person, invite))];
  const faulty = new Set(errors.map(({ row }) => row));
  const sound = plan.people.filter(({ source }) => !faulty.has(source.number));
  const counts = countsOf(sound);

  if (!dryRun) {
    refuseErrors(errors);
    const invited = sound.filter(({ stored, after }) => invite && !stored && after.email);
    await storePlan(caller, plan, report, async (tx, realUser) => {
      await sendInvitations(
        tx,
        caller,
        invited.map(({ id }) => realUser(id)),
      );
      await audit(tx, caller, importAction, {
        target: file.name,
        after: {
          added: String(counts.added),
          changed: String(counts.changed),
          invited: String(invited.length),
        },
      });
    });
  }
  return {
    ...counts,
    ...wordRemarks(locale, { errors, warnings }),
    notes: notesOn(plan, locale),
    rows: sound.slice(0, limit).map((person) => showPerson(plan, person)),
  };
}

export const importRoute: Route = handle(importStaff, async (caller) => {
  const { input, uploads } = caller;
  if (uploads.length > 1)
    throw badValue('file', { zh: '一次只能导入一个文件', en: 'Import one file at a time' });
  if (input.invite && !(await hasSystemSender(caller.db))) {
    throw badValue('invite', {
      zh: '发送邀请需要管理员先设置系统发件人',
      en: 'Invitations need a system sender, which an administrator sets up',
    });
  }
  return runImport(caller, input.runKey, (report) =>
    importFile(caller, only(uploads), input, report),
  );
});
