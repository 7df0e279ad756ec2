import { DEMO_COMPANY, DEMO_DOMAIN, DEMO_LEAVERS } from '@/hrmserver/demo/people';
import { HOUR } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { noteContacts } from '../contacts/address-book';
import { markBounced } from '../contacts/unusable';
import { mailDrafts } from '../drafts/tables';
import { mailChannel } from '../sending/deliver-mail';
import { planCopies } from '../sending/recipients';
import { sentMails, sentRecipients, type SentMail } from '../sending/tables';
import { mailboxes } from '../tables';
import { sendTemplates } from '../templates/tables';

interface Trouble {
  status: 'failed' | 'uncertain';
  error: Text;
  isNoSuchAddress?: boolean;
}

interface Written {
  mailbox: string;
  by: string;
  hoursAgo: number;
  to: string[];
  cc?: string[];
  separately?: boolean;
  subject: string;
  html: string;
}

const at = (...loginNames: string[]): string[] =>
  loginNames.map((loginName) => `${loginName}@${DEMO_DOMAIN}`);

const CELL = 'style="border:1px solid #b9bec6;padding:4px 8px"';

function table(...rows: string[][]): string {
  const cells = (row: string[]): string => row.map((text) => `<td ${CELL}>${text}</td>`).join('');
  const body = rows.map((row) => `<tr>${cells(row)}</tr>`).join('');
  return `<table style="border-collapse:collapse"><tbody>${body}</tbody></table>`;
}

const NO_SUCH_USER = '550 5.1.1 User unknown';
const FULL = '552 5.2.2 Mailbox is full';

const TROUBLES: Record<string, Trouble> = {
  'qiu.wanqing@mail.example': {
    status: 'failed',
    error: { zh: `已被退回：${NO_SUCH_USER}`, en: `Bounced: ${NO_SUCH_USER}` },
    isNoSuchAddress: true,
  },
  'tuanjian@kangtai.example': {
    status: 'failed',
    error: { zh: `邮件服务器拒绝：${FULL}`, en: `The mail server refused: ${FULL}` },
  },
  'baoming@zhixue.example': {
    status: 'uncertain',
    error: {
      zh: '发送过程被中断，无法确定对方是否已收到',
      en: 'Sending was cut short, so it may or may not have arrived',
    },
  },
};

const WRITTEN: Written[] = [
  {
    mailbox: 'personnel',
    by: 'hr',
    hoursAgo: 99,
    to: at('yu.songtao', 'fan.chenguang', 'hua.lixia', 'liu.yanbo', 'lian.changfeng'),
    separately: true,
    subject: '请在本周内确认团队的剩余年假',
    html: '<p>你好：</p><p>请核对团队成员的剩余年假，如有出入，直接回复本邮件即可。</p>',
  },
  {
    mailbox: 'personnel',
    by: 'hr',
    hoursAgo: 50,
    to: ['baoming@zhixue.example'],
    subject: '新任经理培训报名（3 人）',
    html: '<p>老师好：</p><p>我司有三位同事报名下一期课程，请告知缴费方式。</p>',
  },
  {
    mailbox: 'personnel',
    by: 'hr',
    hoursAgo: 27,
    to: ['yuyue@kangtai.example', 'tuanjian@kangtai.example'],
    cc: at('wu.qingsong'),
    subject: '年度体检分批人数',
    html: `<p>您好：</p><p>各批次人数如下，请预留名额。</p>${table(['<strong>批次</strong>', '<strong>部门</strong>', '<strong>人数</strong>'], ['第一批', '研发中心', '22'], ['第二批', '其他部门', '36'])}`,
  },
  {
    mailbox: 'jobs',
    by: 'recruiter',
    hoursAgo: 23,
    to: ['qiu.wanqing@mail.example', 'jiang.chuxue@mail.example', 'wen.qiushui@mail.example'],
    separately: true,
    subject: '校园招聘线上宣讲会邀请',
    html: '<p>同学你好：</p><p>我们将在下周举办线上宣讲会，欢迎参加。</p>',
  },
];

const DRAFTS = [
  {
    mailbox: 'personnel',
    by: 'hr',
    to: at('manager', ...DEMO_LEAVERS.slice(0, 1)),
    subject: '工作交接确认',
    body: '<p>两位好：</p><p>交接清单还差以下两项：</p><ol><li><p>代码仓库权限</p></li><li><p>测试设备归还</p></li></ol>',
  },
  {
    mailbox: 'jobs',
    by: 'recruiter',
    to: [],
    subject: '内推奖励调整说明',
    body: '<p>各位同事：</p><p>自下月起，</p>',
  },
];

export async function fillWriting(tx: Tx, services: Services): Promise<void> {
  const boxes = await tx.select().from(mailboxes);
  const people = await tx.select().from(users);
  const writerOf = (
    letter: Pick<Written, 'mailbox' | 'by'>,
  ): Pick<SentMail, 'mailboxId' | 'userId' | 'senderName' | 'senderAddress'> => {
    const { id, senderName, address } = only(boxes.filter(({ key }) => key === letter.mailbox));
    const userId = only(people.filter(({ loginName }) => loginName === letter.by)).id;
    return { mailboxId: id, userId, senderName, senderAddress: address };
  };

  for (const { id, senderName, address } of boxes.filter(({ key }) =>
    /^(personnel|jobs)$/.test(key),
  )) {
    const team = senderName.replace(DEMO_COMPANY, '');
    const html = `<p><strong>${DEMO_COMPANY} · ${team}</strong><br>${address}</p>`;
    await tx.insert(sendTemplates).values({ mailboxId: id, html }).onConflictDoNothing();
  }
  for (const letter of WRITTEN) {
    const { subject, html, hoursAgo } = letter;
    const createdAt = services.clock.after(-hoursAgo * HOUR);
    const values = { ...writerOf(letter), subject, html, ancestors: [], createdAt };
    const mail = only(await tx.insert(sentMails).values(values).returning());
    await recordCopies(tx, services, mail, letter);
  }
  for (const [place, { to, subject, body, ...letter }] of DRAFTS.entries()) {
    const { mailboxId, userId, senderName } = writerOf(letter);
    await tx.insert(mailDrafts).values({
      ...{ key: `demo-${place}`, mailboxId, userId, subject, recipients: to.join(';') },
      content: { to, cc: [], separately: false, subject, senderName, body, quote: '', files: [] },
      savedAt: services.clock.after(-3 * HOUR),
    });
  }
}

async function recordCopies(
  tx: Tx,
  services: Services,
  mail: SentMail,
  { to, cc = [], separately = false }: Written,
): Promise<void> {
  await noteContacts(tx, mail, [...to, ...cc]);
  for (const [place, copy] of planCopies(to.join(';'), cc.join(';'), separately).entries()) {
    const messageId = `<demo-sent-${mail.id}-${place}@${DEMO_DOMAIN}>`;
    const [worst] = copy.flatMap(({ address }) => TROUBLES[address] ?? []);
    const tried = {
      key: `mail:${messageId}`,
      channel: mailChannel.name,
      recipient: copy.map(({ address }) => address).join('; '),
      summary: mail.subject,
      payload: services.cipher.encrypt(JSON.stringify({ mailId: mail.id, messageId })),
      status: worst?.status ?? ('sent' as const),
      error: worst?.error,
      attempts: 1,
      dueAt: mail.createdAt,
      createdAt: mail.createdAt,
      sentAt: worst ? null : mail.createdAt,
    };
    const { id: outboxId } = only(await tx.insert(outbox).values(tried).returning());
    for (const recipient of copy) {
      const trouble = TROUBLES[recipient.address];
      const outcome = { verdict: trouble?.status ?? ('sent' as const), error: trouble?.error };
      await tx
        .insert(sentRecipients)
        .values({ ...recipient, ...outcome, mailId: mail.id, outboxId, messageId });
      if (trouble?.isNoSuchAddress) {
        await markBounced(tx, services, mail, recipient.address, trouble.error);
      }
    }
  }
}
