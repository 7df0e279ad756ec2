import { BASE_PATH } from '@/lib/common/paths';
import { startMailServers } from '@/testing/mail-servers';
import { eventually } from '@/testing/network';
import { startService } from '@/testing/service';
import { coldPage, launchBrowser } from './browser';
import { dataOf, send, signIn } from './client';
import { milliseconds, percentile, type Figure } from './figure';

const OLD_MESSAGES = 500;
const NEW_MESSAGES = 7;
const ADDRESS = 'hr@corp.test';

function letter(subject: string): string {
  const headers = `From: bob@corp.test\r\nSubject: ${subject}\r\nContent-Type: text/html; charset=utf-8`;
  return `${headers}\r\n\r\n${'<p>请查收本月的考勤汇总，如有问题请在周五前回复。</p>'.repeat(50)}\r\n`;
}

/** A mailbox on Dovecot and Postfix, added to the demo on its embedded database. */
export async function mailSpeed(): Promise<Figure[]> {
  const [demo, mail, browser] = await Promise.all([
    startService('demo'),
    startMailServers(),
    launchBrowser(),
  ]);
  try {
    const headers = { ...(await signIn(demo.origin, 'admin')), 'content-type': 'application/json' };
    const post = async <Data>(path: string, body: object): Promise<Data> =>
      dataOf<Data>(await send(`${demo.origin}/hrmserver${path}`, headers, [JSON.stringify(body)]));
    await mail.fill(
      ADDRESS,
      Array.from({ length: OLD_MESSAGES }, (_, count) => letter(`Old ${count}`)),
    );

    const account = { host: mail.host, security: 'none', user: ADDRESS, password: mail.password };
    const { id: emailId, tableName } = await post<{ id: number; tableName: string }>(
      '/emailInfo/create',
      {
        emailName: 'Benchmark',
        address: ADDRESS,
        imap: { ...account, port: mail.imapPort },
        smtp: { ...account, port: mail.smtpPort },
        senderIds: [1],
      },
    );
    const isSynced = async (): Promise<boolean> =>
      (await post<number>('/moduleTab/emailUnRead', { tableName })) === OLD_MESSAGES;
    const sync = await milliseconds(() => eventually('the first sync', isSynced, 120_000));

    const page = await coldPage(browser, demo.origin, 'admin');
    await page.goto(`${BASE_PATH}/receive/${tableName}`);
    await page.getByRole('grid').waitFor();
    const [arrivals, sends]: [number[], number[]] = [[], []];
    for (let count = 0; count < NEW_MESSAGES; count++) {
      const subject = `New ${count}`;
      await mail.deliver(ADDRESS, letter(subject));
      arrivals.push(
        await milliseconds(() => page.evaluate(`whenShown('[role=row]', '${subject}')`)),
      );
      const reply = { emailId, toPerson: 'bob@corp.test', subject };
      sends.push(await milliseconds(() => post('/sendData/saveSendData', reply)));
      await mail.waitForMail('bob@corp.test', (found) => found.subject === subject);
    }
    return [
      {
        name: 'First sync on the embedded database',
        value: (OLD_MESSAGES / sync) * 1000,
        unit: 'a second',
      },
      {
        name: 'New mail on screen, median',
        value: percentile(arrivals, 50),
        unit: 'ms',
        target: 2000,
      },
      {
        name: 'Sending, until the server has taken it, median',
        value: percentile(sends, 50),
        unit: 'ms',
      },
    ];
  } finally {
    await Promise.all([browser.close(), demo.stop()]);
    await mail.stop();
  }
}
