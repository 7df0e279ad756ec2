import { and, eq, or, sql } from 'drizzle-orm';
import { BASE_PATH } from '@/lib/common/paths';
import { audit } from '../audit/audit';
import { hashToken } from '../cipher';
import { DAY, HOUR } from '../clock';
import type { Db, Tx } from '../database/database';
import type { Caller } from '../http/route';
import { queueSystemMail } from '../mailer/system-mail';
import { hasSystemSender } from '../mailer/system-sender';
import { refused, type Refusal } from '../refusal';
import type { Services } from '../services';
import { passwordResetAction, resetLinkAction } from './audit-actions';
import {
  hashPassword,
  hasLoginName,
  refuseWeakPassword,
  resetTokens,
  storePassword,
  type Account,
} from './passwords';
import { ssoIdentities, users } from './tables';
import { countTry } from './throttle';

/** Someone who asked for a link is waiting for it; one from an administrator may wait a weekend. */
export const LINK_LIFE = { asked: HOUR, given: 3 * DAY };

export interface ResetLink {
  link: string;
  expiresAt: Date;
}

export async function makeResetLink(
  db: Db,
  services: Services,
  userId: number,
  life: number,
): Promise<ResetLink> {
  const expiresAt = services.clock.after(life);
  const token = await resetTokens.issue(db, services, { userId, data: null }, expiresAt);
  // Never from a request's Host header, which the sender of the request chooses.
  const link = `${services.settings.publicUrl}${BASE_PATH}/resetPassword?token=${token}`;
  return { link, expiresAt };
}

export async function mailResetLink(
  tx: Tx,
  services: Services,
  account: Account,
  { link, expiresAt }: ResetLink,
): Promise<void> {
  const { name, loginName } = account;
  const until = services.clock.format(expiresAt).slice(0, 16);
  await queueSystemMail(tx, services, {
    key: `reset-link:${hashToken(link)}`,
    to: account.email,
    subject: { zh: '设置您的登录密码', en: 'Set your password' },
    paragraphs: [
      {
        zh: `${name}，您好！请打开下面的链接，为账号 ${loginName} 设置新密码。`,
        en: `Hello ${name}. Open the link below to set a new password for the account ${loginName}.`,
      },
      {
        zh: `链接只能使用一次，${until} 前有效。如果您不需要设置密码，请忽略这封邮件。`,
        en: `It works once, until ${until}. If you do not need a new password, ignore this mail.`,
      },
    ],
    link,
  });
}

/** Answers the same whether or not the account exists. */
export async function requestResetLink(caller: Caller, nameOrAddress: string): Promise<void> {
  const { db } = caller;
  if (!(await hasSystemSender(db))) {
    throw refused({
      zh: '系统尚未设置发件邮箱，无法发送邮件。请联系管理员获取重置链接',
      en: 'No system sender is set up, so no mail can be sent. Ask an administrator for a link',
    });
  }
  await countTry(caller, { key: `reset-from:${caller.address}`, tries: 50, minutes: 60 });
  const key = `reset:${hashToken(nameOrAddress.toLowerCase())}`;
  await countTry(caller, { key, tries: 5, minutes: 60 });

  const hasAddress = sql`lower(${users.email}) = lower(${nameOrAddress})`;
  const accounts = await db
    .select()
    .from(users)
    .where(and(eq(users.status, 'active'), or(hasLoginName(nameOrAddress), hasAddress)));
  for (const account of accounts.filter(({ email }) => email !== '')) {
    await db.transaction(async (tx) => {
      const link = await makeResetLink(tx, caller, account.id, LINK_LIFE.asked);
      await mailResetLink(tx, caller, account, link);
      await audit(tx, caller, resetLinkAction, { target: account.loginName });
    });
  }
}

export async function findAccountOfLink(services: Services, token: string): Promise<Account> {
  const grant = await resetTokens.peek(services.db, services, token);
  const [account] = await services.db
    .select()
    .from(users)
    .where(and(eq(users.id, grant?.userId ?? 0), eq(users.status, 'active')));
  if (!account) throw deadLink();
  return account;
}

export async function setPasswordByLink(
  caller: Caller,
  token: string,
  password: string,
): Promise<void> {
  const account = await findAccountOfLink(caller, token);
  refuseWeakPassword('password', password, account.loginName);
  const passwordHash = await hashPassword(password);
  await caller.db.transaction(async (tx) => {
    if (!(await resetTokens.use(tx, caller, token))) throw deadLink();
    await storePassword(tx, account, passwordHash);
    await tx
      .delete(ssoIdentities)
      .where(and(eq(ssoIdentities.userId, account.id), eq(ssoIdentities.byPassword, true)));
    await audit(tx, { ...caller, user: account }, passwordResetAction, {
      target: account.loginName,
    });
  });
}

function deadLink(): Refusal {
  return refused({
    zh: '链接已使用或已过期，请重新申请',
    en: 'This link has been used or has expired; please ask for a new one',
  });
}
