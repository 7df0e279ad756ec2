import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import { spellingsOf } from '@/lib/common/spelling';
import type { Page } from '@/lib/contract/fields';
import { amongFound } from '../database/bulk';
import type { Db } from '../database/database';
import { contains, only, type PageRequest } from '../database/queries';
import { users } from '../identity/tables';
import type { SearchSource } from '../search/source';
import { mayContain } from '../search/text-index';
import { departments } from './tables';

/** The columns for a person's name. Write it through this, or pinyin will not find them. */
export function named(name: string): { name: string; spelling: string } {
  return { name, spelling: ` ${spellingsOf(name, { isPerson: true }).join(' ')}` };
}

/** By part of the name, login name or staff number, or by the start of its pinyin or initials. */
export function isCalled(word: string | undefined): SQL | undefined {
  if (!word) return undefined;
  const lower = word.toLowerCase();
  return sql`(strpos(${users.searchText}, ${lower}) > 0 or strpos(${users.spelling}, ${` ${lower}`}) > 0)`;
}

/** The same by index. Among alternatives, that helps only if each of them has an index. */
export function isFoundBy(word: string | undefined): SQL | undefined {
  return word ? and(mayContain(users.grams, [word]), isCalled(word)) : undefined;
}

/**
 * A page of the ids of those who meet a condition on `users`. A search for a letter or two has to
 * read everyone, so it takes its page and its count from the same pass.
 */
export async function findPeopleIds(
  db: Db,
  where: SQL | undefined,
  { page, limit, keyword }: PageRequest & { keyword?: string },
): Promise<Page<number>> {
  const from = (page - 1) * limit;
  const pageOf = (list: number[], total: number): Page<number> => ({
    list,
    total,
    page,
    limit,
    pages: Math.ceil(total / limit),
  });
  if (!keyword) {
    const ids = db
      .select({ id: users.id })
      .from(users)
      .where(where)
      .orderBy(users.id)
      .limit(limit)
      .offset(from);
    const [rows, total] = await Promise.all([ids, db.$count(users, where)]);
    return pageOf(
      rows.map(({ id }) => id),
      total,
    );
  }
  const list = sql<
    number[] | null
  >`(array_agg(${users.id} order by ${users.id}))[${from + 1}::int : ${from + limit}::int]`;
  const found = only(
    await db
      .select({ list, total: sql<number>`count(*)::int` })
      .from(users)
      .where(where),
  );
  return pageOf(found.list ?? [], found.total);
}

export const colleagues: SearchSource = {
  key: 'people',
  label: { zh: '同事', en: 'Colleagues' },
  icon: 'user',
  async find({ db }, words, limit) {
    // As an array, not a subquery, so that each side of the `or` can use its index.
    const inDepartmentCalled = (word: string): SQL =>
      amongFound(
        users.deptId,
        db.select({ id: departments.id }).from(departments).where(contains(word, departments.name)),
      );
    const matches = words.map((word) => or(isFoundBy(word), inDepartmentCalled(word)));
    const rows = await db
      .select({ name: users.name, email: users.email, deptName: departments.name })
      .from(users)
      .leftJoin(departments, eq(departments.id, users.deptId))
      .where(and(eq(users.status, 'active'), ...matches))
      .orderBy(sql`${isCalled(words[0])} desc`, users.id)
      .limit(limit);
    return rows.map(({ name, email, deptName }) => ({
      title: name,
      detail: [deptName, email].filter(Boolean).join(' · '),
      copy: email || undefined,
    }));
  },
};
