import { expect, test } from '@jest/globals';
import { readPage } from './queries';

function listOf(length: number) {
  const all = Array.from({ length }, (_, at) => at);
  return {
    limit: (limit: number) => ({ offset: async (from: number) => all.slice(from, from + limit) }),
  };
}

test.each([
  { total: 0, page: 1, counts: 0 },
  { total: 9, page: 1, counts: 0 },
  { total: 10, page: 1, counts: 1 },
  { total: 25, page: 2, counts: 1 },
  { total: 25, page: 3, counts: 0 },
  { total: 20, page: 3, counts: 1 },
  { total: 25, page: 9, counts: 1 },
])(
  'page $page of $total rows has that total, for $counts counts',
  async ({ total, page, counts }) => {
    let counted = 0;
    const count: PromiseLike<number> = {
      then: (use) => (counted++, Promise.resolve(total).then(use)),
    };
    expect(await readPage(listOf(total), count, { page, limit: 10 })).toMatchObject({ total });
    expect(counted).toBe(counts);
  },
);

test('a count that has begun and fails is not left unheard', async () => {
  const count = Promise.reject(new Error('lost'));
  await expect(readPage(listOf(1), count, { page: 1, limit: 10 })).rejects.toThrow('lost');
});
