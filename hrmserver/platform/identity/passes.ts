import { randomInt, timingSafeEqual } from 'node:crypto';
import { and, desc, eq, gt, type SQL } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import { hashToken, randomToken } from '../cipher';
import { HOUR, MINUTE } from '../clock';
import type { Db } from '../database/database';
import { queueSystemMail } from '../mailer/system-mail';
import { hasSystemSender } from '../mailer/system-sender';
import { badValue, forbidden, refused } from '../refusal';
import type { Services } from '../services';
import { passes } from './tables';
import { countTry } from './throttle';

export type Pass = typeof passes.$inferSelect;

const CODE_MINUTES = 10;
const KEY_LIFE = 4 * HOUR;

const DEAD_LINK = {
  zh: '链接无效、已过期或已被撤回，请联系发件人',
  en: 'This link is wrong, has expired or was withdrawn; please ask whoever sent it',
};

const NO_SENDER = {
  zh: '系统尚未设置发件邮箱，无法发送邮件，请联系管理员',
  en: 'No system sender is set up, so no mail can be sent; ask an administrator',
};

/** Enough for its owner to know which mailbox to look in. */
export function maskedAddress({ email }: Pass): string {
  return `${email.slice(0, Math.min(2, email.indexOf('@') - 1))}***${email.slice(email.indexOf('@'))}`;
}

function keyOf({ cipher }: Services, pass: Pass, endsAt: number): string {
  return `${pass.id}-${endsAt}-${cipher.digest(`pass:${pass.linkHash}:${endsAt}`)}`;
}

function digestOf({ cipher }: Services, pass: Pass, code: string): string {
  return cipher.digest(`code:${pass.linkHash}:${code}`);
}

/**
 * Access to one record for someone who has no session. A link names the pass; a code, mailed when
 * they ask for it, shows that the link has not merely been passed on. The two together give a key.
 */
export class Passes {
  constructor(private readonly purpose: string) {}

  /** Resolves to the token for the link. Earlier links to the record stay until they are revoked. */
  async issue(db: Db, pass: Pick<Pass, 'subjectId' | 'email' | 'expiresAt'>): Promise<string> {
    if (!(await hasSystemSender(db))) throw refused(NO_SENDER);
    const token = randomToken();
    await db.insert(passes).values({ ...pass, purpose: this.purpose, linkHash: hashToken(token) });
    return token;
  }

  /** Ends the record's links, codes and keys. */
  async revoke(db: Db, subjectId: number): Promise<void> {
    await db
      .delete(passes)
      .where(and(eq(passes.purpose, this.purpose), eq(passes.subjectId, subjectId)));
  }

  async byLink(services: Services, token: string): Promise<Pass> {
    const pass = await this.#find(services, eq(passes.linkHash, hashToken(token)));
    if (!pass) throw refused(DEAD_LINK);
    return pass;
  }

  /** The record's newest, for someone whose session has said who they are. */
  bySubject(services: Services, subjectId: number): Promise<Pass | undefined> {
    return this.#find(services, eq(passes.subjectId, subjectId));
  }

  /** Replaces the last code. `purpose` ends the sentence "Use it to …". Not inside a transaction. */
  async sendCode(services: Services, pass: Pass, purpose: Text): Promise<void> {
    const { db, clock } = services;
    await countTry(services, { key: `pass-codes:${pass.id}`, tries: 6, minutes: 60 });
    await countTry(services, { key: `pass-codes-a-day:${pass.id}`, tries: 20, minutes: 24 * 60 });
    const code = String(randomInt(1_000_000)).padStart(6, '0');
    const codeDigest = digestOf(services, pass, code);
    await db.transaction(async (tx) => {
      await tx
        .update(passes)
        .set({ codeDigest, codeExpiresAt: clock.after(CODE_MINUTES * MINUTE) })
        .where(eq(passes.id, pass.id));
      await queueSystemMail(tx, services, {
        key: `pass-code:${randomToken()}`,
        to: pass.email,
        // The outbox shows subjects to administrators, so the code is not in it.
        subject: { zh: '您的验证码', en: 'Your code' },
        paragraphs: [
          {
            zh: `验证码：${code}，用于${purpose.zh}，${CODE_MINUTES} 分钟内有效。请勿告诉他人。`,
            en: `Your code is ${code}. Use it to ${purpose.en}, within ${CODE_MINUTES} minutes, and tell it to nobody.`,
          },
        ],
      });
    });
  }

  /** Uses the code up, and resolves to a key for `admit`. Not inside a transaction. */
  async confirm(services: Services, pass: Pass, code: string): Promise<string> {
    const { db, clock } = services;
    const key = `pass-tries:${pass.id}:${pass.codeDigest}`;
    await countTry(services, { key, tries: 5, minutes: CODE_MINUTES });
    const used = await db
      .update(passes)
      .set({ codeDigest: null, codeExpiresAt: null })
      .where(
        and(
          eq(passes.id, pass.id),
          eq(passes.codeDigest, digestOf(services, pass, code)),
          gt(passes.codeExpiresAt, clock.now()),
        ),
      )
      .returning({ id: passes.id });
    if (used.length > 0) return keyOf(services, pass, clock.after(KEY_LIFE).getTime());
    throw badValue('code', {
      zh: '验证码不正确或已过期',
      en: 'That code is wrong or has expired',
    });
  }

  async admit(services: Services, key: string): Promise<Pass> {
    const [, id = 0, endsAt = 0] = /^(\d{1,9})-(\d{1,15})-/.exec(key) ?? [];
    const pass = await this.#find(services, eq(passes.id, Number(id)));
    if (pass && Number(endsAt) > services.clock.now().getTime()) {
      const given = Buffer.from(key);
      const expected = Buffer.from(keyOf(services, pass, Number(endsAt)));
      if (given.length === expected.length && timingSafeEqual(given, expected)) return pass;
    }
    throw forbidden({
      zh: '验证已失效，请重新获取验证码',
      en: 'Your code has run out; please ask for a new one',
    });
  }

  async #find({ db, clock }: Services, which: SQL): Promise<Pass | undefined> {
    const [pass] = await db
      .select()
      .from(passes)
      .where(and(which, eq(passes.purpose, this.purpose), gt(passes.expiresAt, clock.now())))
      .orderBy(desc(passes.id))
      .limit(1);
    return pass;
  }
}
