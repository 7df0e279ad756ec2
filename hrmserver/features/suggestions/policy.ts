import { and, eq, exists, sql, type SQL } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, notFound, type Refusal } from '@/hrmserver/platform/refusal';
import { hashOfReceipt } from './anonymity';
import { handlers, suggestions, type Suggestion } from './tables';

/** The kind of record that owns a suggestion's files. */
export const SUGGESTION = 'suggestion';

export const WHAT = { zh: '建议', en: 'suggestion' };

/** Being a handler is the only way in: no role or permission opens a private suggestion. */
export function isHandledBy(db: Db, userId: number): SQL {
  const ofBox = and(eq(handlers.boxId, suggestions.boxId), eq(handlers.userId, userId));
  return sql`(${exists(db.select().from(handlers).where(ofBox))} and ${userId} <> all(${suggestions.aboutIds}))`;
}

/** A suggestion, and what its reader is to it. */
export interface Standing extends Suggestion {
  isAuthor: boolean;
  isHandler: boolean;
}

export function mayRead({ isAuthor, isHandler, visibility }: Standing): boolean {
  return isAuthor || isHandler || visibility === 'public';
}

export async function findStanding(db: Db, user: User, id: number): Promise<Standing | undefined> {
  const [row] = await db.select().from(suggestions).where(eq(suggestions.id, id));
  if (!row) return undefined;
  const handled = await db.$count(
    suggestions,
    and(eq(suggestions.id, id), isHandledBy(db, user.id)),
  );
  return { ...row, isAuthor: row.authorId === user.id, isHandler: handled > 0 };
}

export const notYours = (): Refusal =>
  forbidden({ zh: '没有权限查看或处理这条建议', en: 'You may not see or act on this suggestion' });

export async function requireStanding(
  db: Db,
  user: User,
  id: number,
  isAllowed: (standing: Standing) => boolean,
): Promise<Standing> {
  const standing = await findStanding(db, user, id);
  if (!standing) throw notFound(WHAT);
  if (!isAllowed(standing)) throw notYours();
  return standing;
}

/** Whoever has the code is its author and nothing else, even if they also handle the box. */
export async function findByReceipt(db: Db, receipt: string): Promise<Standing | undefined> {
  const [row] = await db
    .select()
    .from(suggestions)
    .where(eq(suggestions.receiptHash, hashOfReceipt(receipt)));
  return row && { ...row, isAuthor: true, isHandler: false };
}
