/** Whether a draft can be submitted, and what its approvers should know. */
import { and, eq, inArray, ne, notInArray, or } from 'drizzle-orm';
import { labelled } from '@/hrmserver/features/approvals/public';
import { findActive } from '@/hrmserver/features/seals/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { hasSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_TERM_LABELS,
  isCertificate,
  isTerm,
  variablesOf,
} from '@/lib/contract/contract-words';
import { findSealsFor, isSealOf } from './defaults';
import { findTrustedEmail, UNTRUSTED_EMAIL } from './news';
import { findPerson, type Person } from './person';
import { amendmentFaults, changesIn, isOpenEndedDue, termFaults } from './rules';
import { contracts, templates, type Contract } from './tables';
import { CONTRACT, findAmendments, findComparison, type Comparison } from './terms';
import { findEditions, namesWage, wordingOf, type Edition } from './wording';

export interface Review {
  person: Person;
  comparison: Comparison;
  edition?: Edition;
  html: string;
  faults: Text[];
  warnings: Text[];
  isOpenEndedDue: boolean;
}

/** What holds days: terms that were submitted, and amendments on their way, which may lengthen one. */
export const holdsDays = and(
  notInArray(contracts.state, ['draft', 'void']),
  or(
    inArray(contracts.kind, ['labour', 'internship']),
    and(eq(contracts.kind, 'amendment'), ne(contracts.state, 'done')),
  ),
);

export const findHeld = (db: Db, userId: number, exceptId = 0): Promise<Contract[]> =>
  db
    .select()
    .from(contracts)
    .where(and(eq(contracts.userId, userId), ne(contracts.id, exceptId), holdsDays));

const fault = (isSo: boolean, zh: string, en: string): Text[] => (isSo ? [{ zh, en }] : []);

/** These depend on other rows, so they are checked again under the lock. */
export async function findLegalFaults(
  db: Db,
  { cipher, clock }: Services,
  draft: Contract,
): Promise<Text[]> {
  const { kind, userId } = draft;
  const { hasLeft, leaveDate, hireDate } = await findPerson(db, userId);
  if (kind === 'leaving')
    return fault(
      !leaveDate,
      '档案中还没有登记离职日期',
      'No last working day is recorded for them',
    );
  if (hasLeft) return fault(true, '这位同事已经离职', 'This person has left');
  if (kind === 'employment')
    return fault(hireDate > clock.today(), '这位同事还没有入职', 'This person has not started yet');

  const { before, after } = await findComparison(db, cipher, draft);
  const others = await findHeld(db, userId, draft.id);
  if (!draft.parentId || !before) return termFaults(draft, after, others);
  const parent = await requireRow(db, contracts, CONTRACT, draft.parentId);
  if (parent.state !== 'done' || parent.isEndedEarly)
    return fault(true, '原合同已解除或作废', 'The original contract has been ended or made void');
  if (isTerm(kind)) return termFaults(draft, after, others, parent);
  const earliest = (await findAmendments(db, parent.id)).at(-1) ?? parent;
  return [
    ...amendmentFaults(
      before,
      after,
      earliest.startDate,
      others.filter(({ id }) => id !== parent.id),
    ),
    ...fault(
      parent.kind === 'internship' && !after.endDate,
      '实习协议须有结束日期',
      'An internship needs a last day',
    ),
  ];
}

async function findSealFaults({ db, user }: SignedIn, draft: Contract): Promise<Text[]> {
  if (!draft.sealId) return [];
  const seal = (await findSealsFor(db, draft.kind)).find(({ id }) => id === draft.sealId);
  if (!seal || !isSealOf(seal, draft.entityId))
    return fault(
      true,
      '所选印章已停用，或不属于这家用人单位',
      "That seal is no longer in use, or is another employer's",
    );
  return fault(
    (await findActive(db, seal.keeperIds)).every((id) => id === user.id || id === draft.userId),
    '这枚印章没有别的保管人可以办理，请联系印章管理员',
    'That seal has no other keeper to act; ask a manager of seals',
  );
}

function blankFaults({ kind }: Contract, blanks: string[]): Text[] {
  const inEnglish = blanks.map(
    (blank) => variablesOf(kind).find(({ label }) => label.zh === blank)?.label.en ?? blank,
  );
  return fault(
    blanks.length > 0,
    `还缺少：${blanks.join('、')}。请在草稿或员工档案中补上`,
    `Still lacking: ${inEnglish.join(', ')}. Add it to the draft or to the staff record`,
  );
}

export async function review(caller: SignedIn, draft: Contract): Promise<Review> {
  const { db, cipher } = caller;
  const { kind, startDate, sealId } = draft;
  const person = await findPerson(db, draft.userId);
  const comparison = await findComparison(db, cipher, draft);
  const [edition] = await findEditions(db, eq(templates.id, draft.templateId ?? 0));
  const { text = '', blanks = [] } = edition
    ? await wordingOf(caller, draft, edition, person, comparison)
    : {};
  const canMail = person.email !== '' && (await hasSystemSender(db));
  const isWithheld =
    canMail &&
    sealId !== null &&
    namesWage(kind, edition?.html ?? '') &&
    !(await findTrustedEmail(db, caller.user, person.id));
  return {
    ...{ person, comparison, edition },
    html: text,
    isOpenEndedDue:
      kind === 'labour' &&
      draft.endDate !== null &&
      isOpenEndedDue(startDate, person.hireDate, await findHeld(db, person.id, draft.id)),
    faults: [
      ...(await findLegalFaults(db, caller, draft)),
      ...fault(!edition?.isOn, '请选择一个启用中的模板', 'Choose a template that is in use'),
      ...(await findSealFaults(caller, draft)),
      ...blankFaults(draft, blanks),
    ],
    warnings: [
      ...fault(
        !sealId,
        '没有选择电子印章：获批后须打印办理，再上传扫描件',
        'No seal is chosen: once approved, it is printed, completed on paper and scanned',
      ),
      ...fault(
        sealId !== null && !canMail && !isCertificate(kind),
        '员工没有邮箱，或系统没有发件邮箱，收不到验证码，只能在纸上签署',
        'They have no mail address, or no system sender is set up, so they can sign only on paper',
      ),
      ...(isWithheld ? [UNTRUSTED_EMAIL] : []),
      ...fault(
        person.leaveDate !== '' && !isCertificate(kind),
        `这位同事将于 ${person.leaveDate} 离职`,
        `This person is leaving on ${person.leaveDate}`,
      ),
    ],
  };
}

/** What a flow can branch on, and what its approvers are shown. */
export function factsOf(
  draft: Contract,
  reviewed: Review,
  wantsFixedTerm = false,
): Pick<ReturnType<typeof labelled>, 'labels'> & { values: Record<string, unknown> } {
  const { kind, entityName, postName, startDate, probationMonths, blanks } = draft;
  const { before, after } = reviewed.comparison;
  const changed = (before ? changesIn(kind, before, after) : []).map(
    (name) => CONTRACT_TERM_LABELS[name],
  );
  const due = {
    zh: `依法应订立无固定期限合同；${wantsFixedTerm ? '员工本人提出订立固定期限合同' : '没有员工要求固定期限的记录'}`,
    en: `An open-ended contract is due by law; ${wantsFixedTerm ? 'they asked for a fixed term' : 'no request of theirs for a fixed term is recorded'}`,
  };
  const { values, labels } = labelled({
    ...(kind === 'amendment' && {
      changed: {
        zh: changed.map(({ zh }) => zh).join('、'),
        en: changed.map(({ en }) => en).join(', '),
      },
    }),
    ...(reviewed.isOpenEndedDue && { warning: due }),
  });
  // Anyone can word their own certificate's blanks, so its approver must see them.
  const filledIn = isCertificate(kind)
    ? blanks.map(({ label, value }) => `${label}: ${value}`)
    : [];
  return {
    labels,
    values: {
      ...values,
      ...{ entityName, postName, startDate, probationMonths },
      person: reviewed.person.name,
      type: CONTRACT_KIND_NAMES[kind].zh,
      endDate: after.endDate,
      note: [draft.note, ...filledIn].join('\n'),
    },
  };
}
