import { expect, test } from '@jest/globals';
import { readPage, readPageByIds } from './queries';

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

test("only the page's ids are read in full, and none for an empty page", async () => {
  const asked: number[][] = [];
  const chosen = {
    limit: (limit: number) => ({
      offset: async (from: number) => [7, 8, 9].slice(from, from + limit).map((id) => ({ id })),
    }),
  };
  const read = (page: number) =>
    readPageByIds(
      chosen,
      Promise.resolve(3),
      { page, limit: 2 },
      async (ids) => (asked.push(ids), ids.map(String)),
    );
  expect(await read(1)).toMatchObject({ list: ['7', '8'], total: 3, pages: 2 });
  expect(await read(3)).toMatchObject({ list: [], total: 3 });
  expect(asked).toEqual([[7, 8]]);
});

test('a count that has begun and fails is not left unheard', async () => {
  const count = Promise.reject(new Error('lost'));
  await expect(readPage(listOf(1), count, { page: 1, limit: 10 })).rejects.toThrow('lost');
});
