import { eq } from 'drizzle-orm';
import { DEMO_DOMAIN } from '@/hrmserver/demo/people';
import { sampleCard } from '@/hrmserver/demo/sample-card';
import { demoCaller } from '@/hrmserver/features/approvals/public';
import { finishDemoTasks } from '@/hrmserver/features/checklists/public';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { lastDayOf } from '@/lib/common/contract-term';
import { dayAfter } from '@/lib/common/days';
import { idCheckCharacter } from '@/lib/common/personal-numbers';
import { entryDraft } from '@/lib/contract/entry-form';
import { jobTerms, type JobTerms } from '@/lib/contract/job-terms';
import { RESIDENT_ID } from '@/lib/contract/staff-fields';
import { addDocument } from './documents';
import { changeEntry, ENTRY, sealed } from './entries';
import { inviteToJoin } from './invite';
import { join } from './join';
import { loginNameOf } from './suggestions';
import { entries, type Entry } from './tables';

interface Hire {
  name: string;
  /** The colleague whose job theirs is like. */
  beside: string;
  startsIn: number;
  state: Entry['state'];
  isIntern?: boolean;
}

const HIRES: Hire[] = [
  { name: '宋晓露', beside: 'lang.wanxia', startsIn: -40, state: 'joined', isIntern: true },
  { name: '江听雨', beside: 'bao.caihong', startsIn: 3, state: 'joined', isIntern: true },
  { name: '陆晚晴', beside: 'jiang.hanlu', startsIn: 5, state: 'approved' },
  { name: '程见山', beside: 'bai.qingquan', startsIn: 10, state: 'submitted' },
  { name: '温如风', beside: 'yue.hefeng', startsIn: 17, state: 'invited' },
];

async function termsFor({ db, clock }: Services, hire: Hire): Promise<JobTerms> {
  const { record, account } = only(
    await db
      .select({ record: staffRecords, account: users })
      .from(users)
      .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
      .where(eq(users.loginName, hire.beside)),
  );
  const startDate = dayAfter(clock.today(), hire.startsIn);
  const agreed = hire.isIntern
    ? { employmentType: 'intern', rankId: null, endDate: lastDayOf(startDate, 6), wage: '200' }
    : {
        employmentType: 'regular',
        endDate: lastDayOf(startDate, 36),
        probationMonths: 3,
        wage: '18000',
        probationWage: '16000',
      };
  return jobTerms.parse({ ...record, ...account, startDate, ...agreed });
}

/** Region 990000 does not exist, and numbers that start 1990000 belong to nobody. */
async function fillIn(hr: SignedIn, id: number, { name, state, isIntern }: Hire): Promise<Entry> {
  const year = Number(hr.clock.today().slice(0, 4)) - (isIntern ? 22 : 29);
  const idStart = `990000${year}0618${String(900 + id * 2)}`;
  const form = entryDraft.parse({
    name,
    mobile: `1990000020${id % 10}`,
    idType: RESIDENT_ID,
    idNumber: idStart + idCheckCharacter(idStart),
    sex: '1',
    birthDate: `${year}-06-18`,
    address: `示例市示例区星河路 ${200 + id} 号`,
    emergencyName: `${name[0]}示例`,
    emergencyRelation: '父母',
    emergencyPhone: `1990000030${id % 10}`,
    bankName: '示例银行星河支行',
    bankAccount: '6200000000000005',
    education: [{ school: '示例大学', major: '信息管理', degree: 'bachelor' }],
    ...(!isIntern && {
      careerStartDate: `${year + 22}-07-01`,
      jobs: [{ employer: '示例有限公司', title: '专员', startDate: `${year + 22}-07-01` }],
    }),
  });
  const pictures = {
    idFront: await sampleCard(name, form.birthDate),
    idBack: await sampleCard('示例市示例局'),
  };
  for (const kind of ['idFront', 'idBack'] as const) {
    const stored = {
      kind,
      extension: 'png',
      blob: await hr.blobs.put(pictures[kind]),
      size: pictures[kind].length,
    };
    await hr.db.transaction((tx) => addDocument(tx, hr, id, stored));
  }
  return hr.db.transaction(async (tx) =>
    changeEntry(tx, await lockRow(tx, entries, ENTRY, { id }), {
      state: state === 'joined' ? 'approved' : state,
      form: sealed(hr, form),
      consentAt: hr.clock.now(),
    }),
  );
}

export async function addDemoHires(services: Services): Promise<undefined> {
  const { db } = services;
  if (await readFact(db, 'demo:onboarding')) return;
  await writeFact(db, 'demo:onboarding', 'installed');
  for (const hire of HIRES) {
    const hr = await demoCaller(services, 'hr', 24 * Math.max(2, 5 - hire.startsIn));
    const loginName = loginNameOf(hire.name);
    const invitation = {
      name: hire.name,
      email: `${loginName}@mail.example`,
      mobile: '',
      terms: await termsFor(services, hire),
    };
    const id = await db.transaction((tx) => inviteToJoin(tx, hr, invitation));
    if (hire.state === 'invited') continue;
    const { version } = await fillIn(hr, id, hire);
    if (hire.state !== 'joined') continue;
    const account = {
      loginName,
      staffNo: `S${String(id).padStart(3, '0')}`,
      email: `${loginName}@${DEMO_DOMAIN}`,
    };
    const { userId } = await join(hr, { id, version, ...account });
    if (hire.startsIn < 0) await finishDemoTasks(services, userId, -hire.startsIn);
  }
}
