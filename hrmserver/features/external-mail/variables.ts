import { and, eq } from 'drizzle-orm';
import { readConfig } from '@/hrmserver/platform/configuration/cache';
import { departments } from '@/hrmserver/platform/directory/tables';
import { hooksOf } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { MailVariable, MailVariables } from '@/hrmserver/platform/mailer/variables';
import type { Services } from '@/hrmserver/platform/services';
import { splitAddresses } from '@/lib/common/mail-address';
import { COMPANY_NAME_KEY } from '@/lib/contract/configuration';
import { id } from '@/lib/contract/fields';

export function allVariables({ modules }: Pick<Services, 'modules'>): MailVariable[] {
  return hooksOf(modules, 'mailVariables').flatMap(({ variables }) => variables);
}

/** The name in `Name <a@b>`, when that is the only recipient. */
function nameIn(toPerson: string): string | undefined {
  if (splitAddresses(toPerson).length !== 1) return undefined;
  return /^"?([^"<>]*)"?\s*</.exec(toPerson)?.[1]?.trim();
}

/** A colleague, as the directory shows them to everyone. */
async function findColleague(
  { db }: SignedIn,
  userId: string | number,
): Promise<{ name: string; email: string; department: string | null } | undefined> {
  const parsed = id.safeParse(userId);
  if (!parsed.success) return undefined;
  const [found] = await db
    .select({ name: users.name, email: users.email, department: departments.name })
    .from(users)
    .leftJoin(departments, eq(departments.id, users.deptId))
    .where(and(eq(users.id, parsed.data), eq(users.status, 'active')));
  return found;
}

export const generalVariables: MailVariables = {
  variables: [
    {
      key: 'recipientName',
      label: { zh: '收件人姓名', en: "Recipient's name" },
      sample: { zh: '张示例', en: 'Sam Sample' },
    },
    {
      key: 'staffDepartment',
      label: { zh: '员工所在部门', en: "Staff member's department" },
      sample: { zh: '研发部', en: 'Engineering' },
    },
    {
      key: 'companyName',
      label: { zh: '公司名称', en: 'Company name' },
      sample: { zh: '示例公司', en: 'Sample Co.' },
    },
    {
      key: 'senderName',
      label: { zh: '邮箱署名', en: "Mailbox's name" },
      sample: { zh: '示例公司招聘组', en: 'Sample Co. Recruiting' },
    },
    {
      key: 'senderAddress',
      label: { zh: '邮箱地址', en: "Mailbox's address" },
      sample: { zh: 'jobs@company.example', en: 'jobs@company.example' },
    },
    {
      key: 'writerName',
      label: { zh: '写信人姓名', en: "Writer's name" },
      sample: { zh: '李示例', en: 'Alex Example' },
    },
    {
      key: 'writerDepartment',
      label: { zh: '写信人部门', en: "Writer's department" },
      sample: { zh: '人力资源部', en: 'Human Resources' },
    },
    {
      key: 'today',
      label: { zh: '今天日期', en: "Today's date" },
      sample: { zh: '2027-03-01', en: '2027-03-01' },
    },
  ],

  async valuesFor(caller, { staffId, toPerson, senderName, senderAddress }) {
    const { clock, user } = caller;
    const staff = await findColleague(caller, staffId);
    // A host's staff id may be another person's number here; the address that it gave tells.
    const addresses = splitAddresses(toPerson.toLowerCase());
    const isMeant = addresses.length === 0 || addresses.includes(staff?.email.toLowerCase() ?? '');
    const recipient = isMeant ? staff : undefined;
    return {
      toPerson: recipient?.email,
      recipientName: nameIn(toPerson) || recipient?.name,
      staffDepartment: recipient?.department ?? undefined,
      companyName: await readConfig(caller, COMPANY_NAME_KEY),
      senderName,
      senderAddress,
      writerName: user.name,
      writerDepartment: (await findColleague(caller, user.id))?.department ?? undefined,
      today: clock.today(),
    };
  },
};
