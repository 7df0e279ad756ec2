import { eq } from 'drizzle-orm';
import { samplePdf } from '@/hrmserver/demo/sample-files';
import { demoUpload } from '@/hrmserver/demo/uploads';
import { demoCaller } from '@/hrmserver/features/approvals/public';
import { linkDemoMail } from '@/hrmserver/features/external-mail/public';
import { legalEntities, posts, ranks } from '@/hrmserver/features/organisation/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { lastDayOf } from '@/lib/common/contract-term';
import { dayAfter } from '@/lib/common/days';
import { candidateReference, type Verdict } from '@/lib/contract/interview-words';
import { jobTerms } from '@/lib/contract/job-terms';
import { openingForm } from '@/lib/contract/openings';
import { storeFeedback } from './feedback';
import { move } from './move';
import { saveOffer } from './offer';
import { addOpening } from './openings';
import { arrange } from './rounds';
import { addCandidate } from './save-candidate';
import { CANDIDATE, candidates, OPENING, openings } from './tables';

const OPENINGS = {
  后端工程师: {
    manager: 'manager',
    headcount: 2,
    description: '负责平台服务的设计与开发。\n三年以上服务端经验，熟悉 PostgreSQL。',
  },
  产品经理: { manager: 'liu.yanbo', headcount: 1, description: '负责内部办公产品的规划与迭代。' },
  测试工程师: { manager: 'hua.lixia', headcount: 1, description: '负责自动化测试与发布质量。' },
};

interface Listed {
  name: string;
  /** The start of their address. */
  mailName: string;
  opening: keyof typeof OPENINGS;
  daysAgo: number;
  source: string;
  rounds?: { title: string; inDays: number; panel: Record<string, [Verdict, string] | null> }[];
  end?: 'screening' | 'offered' | 'rejected';
}

const LISTED: Listed[] = [
  {
    name: '陆拟真',
    mailName: 'lu',
    opening: '测试工程师',
    daysAgo: 70,
    source: '招聘网站',
    end: 'rejected',
  },
  {
    name: '甄示例',
    mailName: 'zhen',
    opening: '后端工程师',
    daysAgo: 12,
    source: '内部推荐',
    rounds: [
      {
        title: '技术面',
        inDays: -7,
        panel: {
          manager: ['strongYes', '系统设计清楚，能讲明取舍。'],
          'yu.songtao': ['yes', '数据库功底扎实，消息队列经验略少。'],
        },
      },
      { title: '人事面', inDays: -5, panel: { hr: ['yes', '动机明确，一个月内可以到岗。'] } },
    ],
    end: 'offered',
  },
  {
    name: '贾样本',
    mailName: 'jia',
    opening: '产品经理',
    daysAgo: 9,
    source: '招聘网站',
    rounds: [
      { title: '业务面', inDays: -4, panel: { 'liu.yanbo': ['no', '缺少企业产品的经验。'] } },
    ],
    end: 'rejected',
  },
  {
    name: '何假设',
    mailName: 'he',
    opening: '后端工程师',
    daysAgo: 6,
    source: '猎头',
    rounds: [
      {
        title: '技术面',
        inDays: -1,
        panel: { manager: null, 'yu.songtao': ['yes', '编码题完成得快，边界考虑周全。'] },
      },
    ],
  },
  {
    name: '吴虚构',
    mailName: 'wu',
    opening: '测试工程师',
    daysAgo: 4,
    source: '招聘网站',
    rounds: [{ title: '技术面', inDays: 1, panel: { 'hua.lixia': null, manager: null } }],
  },
  {
    name: '莫须有',
    mailName: 'mo',
    opening: '产品经理',
    daysAgo: 4,
    source: '内部推荐',
    end: 'screening',
  },
  { name: '陆拟真', mailName: 'lu', opening: '后端工程师', daysAgo: 2, source: '官网' },
  { name: '易演示', mailName: 'yi', opening: '测试工程师', daysAgo: 1, source: '校园招聘' },
];

async function addListedOpening(by: SignedIn, title: keyof typeof OPENINGS): Promise<number> {
  const { db } = by;
  const { manager, ...details } = OPENINGS[title];
  const { id: managerId, deptId } = only(
    await db.select().from(users).where(eq(users.loginName, manager)),
  );
  const [post] = await db.select().from(posts).where(eq(posts.name, title));
  const [rank] = await db.select().from(ranks).where(eq(ranks.name, 'P2 中级'));
  const [entity] = await db.select().from(legalEntities).orderBy(legalEntities.id);
  const terms = {
    deptId,
    managerId,
    postId: post?.id,
    rankId: rank?.id,
    entityId: entity?.id,
    workplace: '北京',
  };
  return (await addOpening(by, openingForm.parse({ ...details, ...terms, title }))).id;
}

async function addListed(services: Services, openingId: number, listed: Listed): Promise<void> {
  const { db, clock } = services;
  const { name, mailName, opening, daysAgo, source, end } = listed;
  const day = (offset: number): string => dayAfter(clock.today(), offset);
  const recruiter = await demoCaller(services, 'recruiter', daysAgo * 24);
  const email = `${mailName}@candidate.example`;
  const cv = samplePdf(
    `${name}的简历`,
    `应聘职位：${opening}`,
    `邮箱：${email}`,
    '教育经历：示例大学 本科',
    '工作经历：样板网络有限公司，四年',
    '（本简历纯属虚构）',
  );
  const files = [await demoUpload(recruiter, `${name}的简历.pdf`, cv)];
  const mobile = `1990000030${LISTED.findIndex((one) => one.name === name)}`;
  const { id } = await addCandidate(recruiter, {
    openingId,
    name,
    email,
    mobile,
    source,
    note: '',
    files,
  });

  for (const { title, inDays, panel } of listed.rounds ?? []) {
    const members = await Promise.all(
      Object.keys(panel).map((login) => demoCaller(services, login, -inDays * 24)),
    );
    const slot = {
      day: day(inDays),
      time: '14:00',
      minutes: 60,
      place: '示例大厦 12 层 第二会议室',
    };
    const round = await arrange(recruiter, {
      ...slot,
      candidateId: id,
      title,
      panelIds: members.map(({ user }) => user.id),
    });
    for (const member of members) {
      const given = panel[member.user.loginName];
      if (given)
        await storeFeedback(member, { id: round.id, verdict: given[0], comment: given[1] });
    }
  }

  const later = await demoCaller(services, 'recruiter', (listed.rounds ? 3 : daysAgo - 1) * 24);
  const { version } = await requireRow(db, candidates, CANDIDATE, id);
  if (end === 'offered') {
    const agreed = {
      startDate: day(18),
      endDate: lastDayOf(day(18), 36),
      probationMonths: 3,
      wage: '24000',
      probationWage: '21000',
    };
    const terms = jobTerms.parse({
      ...(await requireRow(db, openings, OPENING, openingId)),
      ...agreed,
    });
    await saveOffer(later, { id, version, terms, answerBy: day(2) });
  } else if (end)
    await move(later, {
      id,
      version,
      stage: end,
      note: end === 'rejected' ? '经验与职位不符' : '',
    });
  await linkDemoMail(db, email, candidateReference(id));
}

export async function addDemoCandidates(services: Services): Promise<undefined> {
  if (await readFact(services.db, 'demo:interviews')) return;
  await writeFact(services.db, 'demo:interviews', 'installed');
  const recruiter = await demoCaller(services, 'recruiter', 90 * 24);
  const openingIds = new Map<string, number>();
  for (const listed of LISTED) {
    const id =
      openingIds.get(listed.opening) ?? (await addListedOpening(recruiter, listed.opening));
    openingIds.set(listed.opening, id);
    await addListed(services, id, listed);
  }
}
