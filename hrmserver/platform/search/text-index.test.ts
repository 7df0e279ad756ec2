import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import fc from 'fast-check';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { mayContain } from './text-index';

needs('postgres')('the text index', () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer();
  });
  afterAll(() => server.stop());

  async function admits(text: string, ...words: string[]) {
    const condition =
      mayContain(sql`search_grams(${text})` as unknown as PgColumn, words) ?? sql`true`;
    const { rows } = (await server.db.execute(sql`select ${condition} as admits`)) as any;
    return rows[0].admits;
  }

  test('never rules out a text that holds the word', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'aB1 %\n年假𠮷Éж'), maxLength: 8 });
    const isAdmitted = async (before: string, word: string, after: string) =>
      admits(before + word + after, word.toUpperCase());
    await fc.assert(fc.asyncProperty(text, text, text, isAdmitted), { seed: 1, numRuns: 300 });
  });

  test.each(['假年', '病', '年假 工资', 'veal'])('rules out one without %s', async (words) => {
    expect(await admits('年假 annual leave', ...words.split(' '))).toBe(false);
  });
});
