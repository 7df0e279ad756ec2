import { hash, verify } from '@node-rs/argon2';
import { and, eq, ne, sql, type SQL } from 'drizzle-orm';
import { Errno } from '@/lib/contract/errno';
import { audit } from '../audit/audit';
import { hashToken, randomToken } from '../cipher';
import type { Tx } from '../database/database';
import { refuseInsideTransaction } from '../database/transaction-guard';
import type { Caller } from '../http/route';
import { badValue, Refusal } from '../refusal';
import { accountDisabled } from './account-disabled';
import { signInFailedAction } from './audit-actions';
import { endSessions } from './sessions';
import { SingleUseTokens } from './single-use-tokens';
import { sessions, users } from './tables';
import { countTry, forgetTries, uncountTry } from './throttle';

export type Account = typeof users.$inferSelect;

export const resetTokens = new SingleUseTokens('password-reset');

const THROTTLE_MINUTES = 15;
const WRONG_TRIES = { perNameAndAddress: 5, perName: 20, perAddress: 100 };

/** Argon2id, at the library's defaults of 19 MiB and two passes. */
export function hashPassword(password: string): Promise<string> {
  refuseInsideTransaction('A password was hashed');
  return hash(password);
}

export function hasLoginName(loginName: string): SQL {
  return sql`lower(${users.loginName}) = lower(${loginName})`;
}

export function refuseWeakPassword(field: string, password: string, loginName: string): void {
  if (password.toLowerCase() === loginName.toLowerCase()) {
    throw badValue(field, {
      zh: '密码不能与登录名相同',
      en: 'The password cannot be the login name',
    });
  }
}

/** Sets a password, and ends the account's sessions (but for `keptSessionId`) and reset links. */
export async function storePassword(
  tx: Tx,
  account: Pick<Account, 'id' | 'loginName'>,
  passwordHash: string,
  keptSessionId = 0,
): Promise<void> {
  await tx.update(users).set({ passwordHash }).where(eq(users.id, account.id));
  await endSessions(tx, eq(sessions.userId, account.id), ne(sessions.id, keptSessionId));
  await resetTokens.revokeAll(tx, account.id);
  await forgetTries(tx, throttleKeyOf(account.loginName));
}

/** Resolves to the active account that these belong to, or refuses. Throttled. */
export function checkPassword(
  caller: Caller,
  loginName: string,
  password: string,
): Promise<Account> {
  return inTurn(loginName.toLowerCase(), async () => {
    const { db, address } = caller;
    const [account] = await db.select().from(users).where(hasLoginName(loginName));

    const nameKey = throttleKeyOf(account?.loginName ?? loginName);
    const addressKey = `password-from:${address}`;
    const minutes = THROTTLE_MINUTES;
    await countTry(caller, {
      key: `${nameKey}${address}`,
      tries: WRONG_TRIES.perNameAndAddress,
      minutes,
    });
    await countTry(caller, { key: addressKey, tries: WRONG_TRIES.perAddress, minutes });
    await countTry(caller, { key: nameKey, tries: WRONG_TRIES.perName, minutes });

    // An unknown name costs as much time as a known one, so that the delay tells nothing.
    const isRight = await verify(account?.passwordHash ?? (await decoyHash()), password);
    if (!account || !isRight) {
      // Unknown names are not recorded: people type their password there by mistake.
      if (account) {
        await audit(db, { ...caller, user: account }, signInFailedAction, {
          target: account.loginName,
        });
      }
      throw wrongCredentials();
    }
    await forgetTries(db, nameKey);
    await uncountTry(db, addressKey);
    if (account.status !== 'active') throw accountDisabled();
    return account;
  });
}

/** Refuses when the password has been reset since it was checked, and holds off a reset till commit. */
export async function confirmPasswordUnchanged(tx: Tx, account: Account): Promise<void> {
  const [same] = await tx
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, account.id), eq(users.passwordHash, account.passwordHash ?? '')))
    .for('no key update');
  if (!same) throw wrongCredentials();
}

function wrongCredentials(): Refusal {
  return new Refusal(Errno.badAccount, {
    zh: '登录名或密码不正确',
    en: 'The login name or password is wrong',
  });
}

function throttleKeyOf(loginName: string): string {
  return `password:${hashToken(loginName.toLowerCase())}:`;
}

let decoy: Promise<string> | undefined;

function decoyHash(): Promise<string> {
  return (decoy ??= hash(randomToken()));
}

const turns = new Map<string, Promise<unknown>>();

/** One check at a time for a name, or right passwords sent together would count as wrong tries. */
async function inTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
  const turn = (turns.get(key) ?? Promise.resolve()).then(work, work);
  turns.set(key, turn);
  try {
    return await turn;
  } finally {
    if (turns.get(key) === turn) turns.delete(key);
  }
}
