import pg from 'pg';
import { startImapServer } from '@/testing/mail-servers';
import { eventually } from '@/testing/network';
import { runSql, startCluster } from '@/testing/postgres-cluster';
import { descendantsOf } from '@/testing/processes';
import { startService } from '@/testing/service';
import { dataOf, send, signIn } from './client';
import { milliseconds, percentile, type Figure } from './figure';
import { MESSAGES_PER_RARE_WORD, RARE_WORDS, textOf } from './mail-text';
import { residentMemory } from './memory';

const SYNCED = 10_000;
const LARGE = 100_000;
const ROUNDS = { warmUp: 100, timed: 300 };
const ADDRESS = 'hr@corp.test';

type Ask = <Data>(path: string, body?: object) => Promise<Data>;

function* letters(): Generator<string> {
  for (let number = 0; number < SYNCED; number++) {
    const { subject, text } = textOf(number);
    const paragraphs = text
      .split('，')
      .map(
        (line) =>
          `<p style="margin:0 0 8px;font:14px/1.6 'Microsoft YaHei',sans-serif;color:#333">${line}</p>`,
      );
    yield [
      'From: bob@corp.test',
      `Subject: ${subject}`,
      `Message-ID: <${number}@corp.test>`,
      `Date: ${new Date(Date.UTC(2025, 0, 1, 0, number)).toUTCString()}`,
      'Content-Type: text/html; charset=utf-8',
      '',
      ...paragraphs,
    ].join('\r\n');
  }
}

/** Older mail, written straight into the tables, whose triggers and indexes do their usual work. */
async function grow(url: string, mailboxId: number): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  for (let from = SYNCED; from < LARGE; from += 2000) {
    const rows = Array.from({ length: 2000 }, (_, at) => ({
      number: from + at,
      ...textOf(from + at),
    }));
    await client.query(
      `with given as (select * from jsonb_to_recordset($2) as (number int, subject text, text text)),
       added as (
         insert into received_mails (mailbox_id, fingerprint, message_id, ancestors, from_name, from_address,
           reply_to, "to", cc, subject, preview, attachment_names, sent_at, stored_at, is_read)
         select $1, number, '<' || number || '@corp.test>', '{}', '', 'bob@corp.test', '[]', '[]', '[]',
           subject, left(text, 120), '', '2025-01-01'::timestamptz - number * interval '1 minute', now(), false
         from given returning id, fingerprint)
       insert into received_bodies (mail_id, mailbox_id, html, text)
       select id, $1, text, subject || ' ' || text from added join given on fingerprint = number::text`,
      [mailboxId, JSON.stringify(rows)],
    );
  }
  await client.end();
}

/** The 95th percentile of each call, whose answers it checks. */
async function timeCalls(
  ask: Ask,
  tableName: string,
  size: number,
): Promise<Record<string, number>> {
  const total = async (filters: object): Promise<number> =>
    (await ask<{ total: number }>('/moduleTab/emailDataList', { tableName, ...filters })).total;
  const calls: Record<string, [ask: (round: number) => Promise<number>, expected: number]> = {
    List: [(round) => total({ pageStart: 1 + (round % 5) }), size],
    'Unread count': [() => ask('/moduleTab/emailUnRead', { tableName }), size],
    'Chinese search': [
      (round) => total({ fullSearch: RARE_WORDS[round % RARE_WORDS.length] }),
      MESSAGES_PER_RARE_WORD,
    ],
  };
  const results: Record<string, number> = {};
  for (const [name, [call, expected]] of Object.entries(calls)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS.warmUp + ROUNDS.timed; round++) {
      const checked = async (): Promise<void> => {
        if ((await call(round)) !== expected) throw new Error(`${name} gave the wrong answer`);
      };
      times.push(await milliseconds(checked));
    }
    results[name] = percentile(times.slice(ROUNDS.warmUp), 95);
  }
  return results;
}

async function timeSync(ask: Ask, tableName: string, serverPid: number): Promise<Figure[]> {
  const memory: [early: number[], late: number[]] = [[], []];
  const isSynced = async (): Promise<boolean> => {
    const count = await ask<number>('/moduleTab/emailUnRead', { tableName });
    memory[count <= SYNCED / 2 ? 0 : 1].push(residentMemory(serverPid));
    return count === SYNCED;
  };
  const took = await milliseconds(() => eventually('the first sync', isSynced, 600_000));
  const [early, late] = [Math.max(...memory[0]), Math.max(...memory[1])];
  return [
    {
      name: 'First sync on PostgreSQL',
      value: (SYNCED / took) * 1000,
      unit: 'a second',
      floor: 100,
    },
    { name: "The server's peak memory in its second half", value: late, unit: 'MB' },
    { name: 'That peak, against the first half', value: late / early, unit: 'times', target: 1.2 },
  ];
}

/** One mailbox on PostgreSQL: 10,000 messages by sync from Dovecot, and then 100,000. */
export async function largeMailbox(): Promise<Figure[]> {
  const [cluster, imap] = await Promise.all([startCluster({ durable: true }), startImapServer()]);
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    const headers = { ...(await signIn(demo.origin, 'admin')), 'content-type': 'application/json' };
    const ask: Ask = async (path, body = {}) =>
      dataOf(await send(`${demo.origin}/hrmserver${path}`, headers, [JSON.stringify(body)]));
    await imap.fill(ADDRESS, letters());
    const { id, tableName } = await ask<{ id: number; tableName: string }>('/emailInfo/create', {
      emailName: 'Benchmark',
      address: ADDRESS,
      imap: {
        host: imap.host,
        port: imap.imapPort,
        security: 'none',
        user: ADDRESS,
        password: imap.password,
      },
      senderIds: [1],
    });
    const [serverPid = 0] = descendantsOf(demo.process.pid ?? 0);
    const figures = await timeSync(ask, tableName, serverPid);

    // Autovacuum would do the same, but in the middle of the timing.
    await runSql(cluster.url, 'vacuum analyze');
    const small = await timeCalls(ask, tableName, SYNCED);
    await grow(cluster.url, id);
    await runSql(cluster.url, 'vacuum analyze');
    for (const [name, value] of Object.entries(await timeCalls(ask, tableName, LARGE))) {
      figures.push(
        { name: `${name} at 100,000 messages, 95th percentile`, value, unit: 'ms', target: 50 },
        {
          name: `${name}, against 10,000 messages`,
          value: value / (small[name] ?? NaN),
          unit: 'times',
          target: 2,
        },
      );
    }
    return figures;
  } finally {
    await demo.stop();
    await Promise.all([cluster.stop(), imap.stop()]);
  }
}
