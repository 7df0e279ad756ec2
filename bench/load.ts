import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import pLimit from 'p-limit';
import pg from 'pg';
import { WebSocket } from 'ws';
import { descendantsOf } from '@/testing/processes';
import { ID_STEP, startBigCompany, type BigCompany } from './big-company';
import { dataOf, send, signIn } from './client';
import { percentile, type Figure } from './figure';
import { MOVES, type Ask, type Office, type Person } from './load-mix';
import { residentMemory } from './memory';

const COPIES = 170;
const ONLINE = 2000;
const MOVES_A_SECOND = 200;
const WARM_UP_MS = 60_000;
const TIMED_MS = Number(process.env.LOAD_MINUTES ?? 10) * 60_000;
const PING_MS = 50_000;

/** Most of the demo's people have had no mail, so all read the 31 in their copy's shared `personnel` mailbox. */
const SHARE_INBOXES = `
  insert into mailbox_members select mailboxes.id, users.id, false from users
    join mailboxes on mailboxes.id / ${ID_STEP} = users.id / ${ID_STEP} and key ~ '^personnel(_|$)'
  on conflict do nothing`;

/** Each copy's `staff` and `manager` come first, and then others from all over the company. */
const WHO_IS_ONLINE = `
  select id, login_name from users
  where status = 'active' and access_ends_at is null and password_hash is not null
  order by login_name !~ '^(staff|manager)(_|$)', md5(login_name) limit ${ONLINE}`;

const inCopy = (name: string, copy: number): string => (copy ? `${name}_${copy}` : name);

function inTurns<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(4);
  return Promise.all(items.map((item) => limit(work, item)));
}

async function signEveryoneIn({ origin, databaseUrl }: BigCompany): Promise<Map<string, Person>> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  await client.query(SHARE_INBOXES);
  type Row = { id: number; login_name: string };
  const { rows } = await client.query<Row>(WHO_IS_ONLINE).finally(() => client.end());
  if (rows.length < ONLINE) throw new Error(`Only ${rows.length} people can sign in`);
  const people = new Map<string, Person>();
  await inTurns(rows, async ({ id, login_name: name }) => {
    const headers = { ...(await signIn(origin, name)), 'accept-encoding': 'gzip' };
    const copy = Math.floor(id / ID_STEP);
    people.set(name, { id, copy, headers, mailbox: inCopy('personnel', copy), mailIds: [] });
  });
  return people;
}

/** Each pings as a browser does. */
async function openSockets(
  people: Person[],
  errors: string[],
): Promise<{ heard(): number; close(): void }> {
  let heard = 0;
  const sockets = await inTurns(people, async ({ id, headers }) => {
    const address = `${headers.origin?.replace('http', 'ws')}/hrmserver/message-center/${id}`;
    const socket = new WebSocket(address, { headers });
    await once(socket, 'open');
    const pings = setInterval(() => socket.send('{"content":"ping"}'), PING_MS);
    socket.on('message', (frame) => void (String(frame).startsWith('{"data"') && heard++));
    socket.on('close', () => clearInterval(pings));
    socket.on('close', (code) => errors.push(`A socket closed with ${code}`));
    return socket;
  });
  return { heard: () => heard, close: () => sockets.forEach((socket) => socket.terminate()) };
}

/** The same sequence in every run, from 0 to 1. */
function seededRandom(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

interface Timed {
  path: string;
  ms: number;
}

/** Moves begin at random moments, whether or not earlier ones have ended, so a stall counts in full. */
async function drive(
  people: Person[],
  office: Office,
  forMs: number,
  errors: string[],
): Promise<Timed[]> {
  const random = seededRandom();
  const any = <T>(items: T[]): T => items[Math.floor(random() * items.length)] as T;
  const [times, underWay] = [[] as Timed[], new Set<Promise<unknown>>()];
  const start = performance.now();
  for (let due = start; due < start + forMs; due -= (Math.log(random()) * 1000) / MOVES_A_SECOND) {
    if (due > performance.now()) await pause(due - performance.now());
    let began = Math.min(due, performance.now());
    const ask: Ask = (who, path, body) =>
      office.ask<never>(who, path, body).finally(() => {
        times.push({ path: path.replace(/\?.*/, ''), ms: performance.now() - began });
        began = performance.now();
      });
    const move = any(MOVES)(any(people), { ...office, ask })
      .catch((error: unknown) => errors.push(String(error)))
      .finally(() => underWay.delete(move));
    underWay.add(move);
  }
  await Promise.all(underWay);
  return times;
}

async function officeOf(origin: string, people: Map<string, Person>): Promise<Office> {
  const ask: Ask = async ({ headers }, path, body) =>
    dataOf(await send(`${origin}/hrmserver${path}`, headers, body && [JSON.stringify(body)]));
  const named = (name: string, copy: number): Person => people.get(inCopy(name, copy)) as Person;
  type Kinds = { list: { id: number; name: string }[] };
  const { list } = await ask<Kinds>(named('staff', 0), '/approvalKind/open');
  return {
    ask,
    today: new Date().toISOString().slice(0, 10),
    overtimeKindId: list.find(({ name }) => /加班|Overtime/.test(name))?.id ?? 0,
    pairOf: (copy) => ({ staff: named('staff', copy), manager: named('manager', copy) }),
  };
}

function memoryFigures(name: string, samples: number[]): Figure[] {
  const fifth = Math.floor(samples.length / 5);
  const [first, last] = [
    percentile(samples.slice(0, fifth), 50),
    percentile(samples.slice(-fifth), 50),
  ];
  return [
    { name: `The ${name}'s memory at the end`, value: last, unit: 'MB' },
    { name: 'That against the start', value: last / first, unit: 'times', target: 1.1 },
  ];
}

/** A busy morning: 10,000 staff, 2,000 of them with a console open, and 200 calls a second. */
export async function busyMorning(): Promise<Figure[]> {
  const company = await startBigCompany(COPIES);
  try {
    const byName = await signEveryoneIn(company);
    const [people, errors] = [[...byName.values()], [] as string[]];
    const office = await officeOf(company.origin, byName);
    const sockets = await openSockets(people, errors);
    await drive(people, office, WARM_UP_MS, errors);

    const portal = company.process.pid ?? 0;
    const [server = 0] = descendantsOf(portal);
    const memory = { portal: [] as number[], server: [] as number[] };
    const sampling = setInterval(() => {
      try {
        memory.portal.push(residentMemory(portal));
        memory.server.push(residentMemory(server));
      } catch {
        clearInterval(sampling);
        errors.push('The service ended');
        console.error(`The service ended:\n${company.output().slice(-4000)}`);
      }
    }, 1000);
    const heardBefore = sockets.heard();
    const timed = await drive(people, office, TIMED_MS, errors);
    clearInterval(sampling);
    const failures = [...errors];
    sockets.close();

    const times = timed.map(({ ms }) => ms);
    const approvals = timed.filter(({ path }) => path === '/approval/decide').length;
    if (sockets.heard() - heardBefore < approvals) throw new Error('The sockets missed messages');
    for (const failure of new Set(failures)) console.error(failure);
    return [
      { name: 'Calls a second', value: (times.length * 1000) / TIMED_MS, unit: '', floor: 200 },
      { name: 'Their median', value: percentile(times, 50), unit: 'ms' },
      { name: 'Their 95th percentile', value: percentile(times, 95), unit: 'ms', target: 100 },
      { name: 'Their 99th percentile', value: percentile(times, 99), unit: 'ms' },
      { name: 'Failed calls and closed sockets', value: failures.length, unit: '', target: 0 },
      ...memoryFigures('portal', memory.portal),
      ...memoryFigures('server', memory.server),
    ];
  } finally {
    await company.stop();
  }
}
