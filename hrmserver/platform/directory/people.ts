import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import { spellingsOf } from '@/lib/common/spelling';
import { contains } from '../database/queries';
import { users } from '../identity/tables';
import type { SearchSource } from '../search/source';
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

export const colleagues: SearchSource = {
  key: 'people',
  label: { zh: '同事', en: 'Colleagues' },
  icon: 'user',
  async find({ db }, words, limit) {
    const matches = words.map((word) => or(isCalled(word), contains(word, departments.name)));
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
