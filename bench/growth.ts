import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { modules } from '@/hrmserver/wiring';
import { hasBody, type Call } from '@/lib/contract/call';
import { Errno, type Envelope } from '@/lib/contract/errno';
import { LOG_COUNT_AHEAD } from '@/lib/contract/logs';
import { startBigCompany } from './big-company';
import { send, signIn, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';

/** Copies of the demo: about 1,000 people, and 10,000. */
const SIZES = [17, 170];
const ROUNDS = { warmUp: 3, timed: 11 };
const MOST_TIMES = 2;

/** The first of these who may read a list, and then the narrow scopes, where a missing index shows. */
const READERS = [['hr', 'finance', 'payroll', 'admin'], ['manager'], ['staff']];

type Fields = Record<string, string | number>;

/** What a list cannot be asked without. */
const NEEDED: Fields = {
  ...{ id: 1, roleId: 2, menuId: 5, boxId: 1, emailId: 1, planId: 1, planIds: 1, schemeId: 1 },
  ...{ pool: 'annual', tableName: 'personnel', keyword: '制度' },
  month: new Date().toISOString().slice(0, 7),
};

function isPagedList({ reply, access }: Call): boolean {
  const shape = reply instanceof z.ZodObject ? reply.shape : {};
  return access.kind !== 'anyone' && 'list' in shape && 'total' in shape;
}

/** One request for each of a list's views. */
function requestsOf({ request }: Call): Fields[] {
  const missing = request.safeParse({}).error?.issues.map(({ path }) => String(path[0])) ?? [];
  const fields = {
    limit: 20,
    ...('countAhead' in request.shape && { countAhead: LOG_COUNT_AHEAD }),
    ...Object.fromEntries(missing.map((name) => [name, NEEDED[name] ?? ''])),
  };
  const { view } = request.shape;
  const views = view ? z.toJSONSchema(view, { io: 'input' }).enum : undefined;
  const usual = view?.safeParse(undefined).data === undefined ? [fields] : [];
  return [...usual, ...(views ?? []).map((one) => ({ ...fields, view: String(one) }))];
}

async function ask(who: RequestHeaders, call: Call, fields: Fields): Promise<Envelope> {
  const path = call.path.replace(/\{(\w+)\}/g, (_, name: string) => String(fields[name]));
  const query = new URLSearchParams(hasBody(call) ? {} : (fields as Record<string, string>));
  const body = hasBody(call) ? [JSON.stringify(fields)] : undefined;
  return (await json(await send(`${who.origin}/hrmserver${path}?${query}`, who, body))) as Envelope;
}

/** The median time at each size, taken in turn so that the machine's moods fall on both alike. */
async function timeInTurn(
  sessions: RequestHeaders[],
  call: Call,
  fields: Fields,
): Promise<number[]> {
  const times = sessions.map((): number[] => []);
  for (let round = 0; round < ROUNDS.warmUp + ROUNDS.timed; round++) {
    for (const [size, who] of sessions.entries()) {
      const checked = async (): Promise<void> => {
        const { errno, errmsg } = await ask(who, call, fields);
        if (errno !== Errno.ok) throw new Error(`${call.path}: ${errmsg}`);
      };
      times[size]?.push(await milliseconds(checked));
    }
  }
  return times.map((all) => percentile(all.slice(ROUNDS.warmUp), 50));
}

/** Every paged list of the contract, in two companies of which one has ten times the data. */
export async function listGrowth(): Promise<Figure[]> {
  const companies = await Promise.all(SIZES.map(startBigCompany));
  try {
    const sessions = new Map<string, RequestHeaders[]>();
    for (const name of READERS.flat())
      sessions.set(name, await Promise.all(companies.map(({ origin }) => signIn(origin, name))));
    const lists = modules
      .flatMap(({ routes = [] }) => routes.map(({ call }) => call))
      .filter(isPagedList);

    const timed: { name: string; path: string; small: number; large: number }[] = [];
    for (const call of lists) {
      for (const fields of requestsOf(call)) {
        for (const candidates of READERS) {
          for (const reader of candidates) {
            const both = sessions.get(reader) ?? [];
            if ((await ask(both[0] ?? {}, call, fields)).errno !== Errno.ok) continue;
            const [small = NaN, large = NaN] = await timeInTurn(both, call, fields);
            const name = `${call.path}${fields.view ? ` (${fields.view})` : ''} as ${reader}`;
            timed.push({ name, path: call.path, small, large });
            break;
          }
        }
      }
    }
    const untimed = lists.filter(({ path }) => !timed.some((one) => one.path === path));
    if (untimed.length)
      throw new Error(`Nobody could read ${untimed.map(({ path }) => path).join()}`);

    const ratios = timed.map(({ small, large }) => large / small);
    const over = timed.filter(({ small, large }) => large / small > MOST_TIMES);
    return [
      { name: 'Lists timed', value: lists.length, unit: '' },
      { name: 'Their views and readers', value: timed.length, unit: '' },
      { name: 'Cost at 10 times the data, median', value: percentile(ratios, 50), unit: 'times' },
      { name: 'That of the worst', value: Math.max(...ratios), unit: 'times', target: MOST_TIMES },
      {
        name: 'The slowest list at 10,000 people',
        value: Math.max(...timed.map(({ large }) => large)),
        unit: 'ms',
      },
      ...over.map(({ name, small, large }) => ({
        name: `${name}, from ${small.toFixed(0)} to ${large.toFixed(0)} ms`,
        value: large / small,
        unit: 'times',
        target: MOST_TIMES,
      })),
    ];
  } finally {
    await Promise.all(companies.map((company) => company.stop()));
  }
}
