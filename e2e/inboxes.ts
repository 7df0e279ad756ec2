import type { Page } from '@playwright/test';
import { callAs, expect, signIn } from './fixtures';
import { open, unique } from './screens';

/** A new mailbox of the administrator's, who is left signed in. */
export async function addInbox(page: Page, form: object = {}) {
  await signIn(page, 'admin');
  const emailName = `邮箱 ${unique()}`;
  const settings = { emailName, address: `${unique()}@corp.test`, senderIds: [1], ...form };
  const { id, tableName } = await callAs(page, 'POST', '/emailInfo/create', settings);
  const { origin } = new URL((await page.request.head('api/health')).url());
  return {
    id,
    tableName,
    emailName,
    open: (query = '') => open(page, `receive/${tableName}${query}`),
    remove: () => callAs(page, 'POST', `/emailInfo/delete/${id}`),
    /** Resolves to the ids of these messages. */
    async add(...messages: (string | Buffer)[]): Promise<number[]> {
      const multipart = new FormData();
      multipart.set('tableName', tableName);
      for (const raw of messages) multipart.append('file', new Blob([Buffer.from(raw)]), 'a.eml');
      const options = { multipart, headers: { origin } };
      const reply = await (
        await page.request.post('hrmserver/moduleTab/importEml', options)
      ).json();
      expect(reply).toMatchObject({ errno: 0 });
      return reply.data.ids;
    },
  };
}

export type Inbox = Awaited<ReturnType<typeof addInbox>>;
