/** Finds for each call a request that succeeds, from the records that other calls give out. */
import { hasPermission } from '@/lib/common/permissions';
import { pathFields, type Call } from '@/lib/contract/call';
import type { Client } from '../client';
import { calls, nameOf, type Answer, type Company, type Request } from './company';
import { fill, type Guess } from './schemas';
import { prepareHints } from './hints';
import type { Fields } from './wire';

export interface Found extends Request {
  answer: Answer;
}

const MOST_TRIES = 12;
const NEXT_DAY = '2026-03-10';
const SAMPLES = [NEXT_DAY, '2026-03', `${NEXT_DAY} 10:00:00`, '10:00', 'sweep@corp.test'];

/** The fields that say where the server is to connect. No generated value ever goes in one. */
export const isAddress = (call: Call, name: unknown) =>
  name === 'host' || name === 'port' || (name === 'url' && call.path.startsWith('/ldap/'));

function pinned(call: Call, value: any, port: number): any {
  if (!value || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => pinned(call, item, port));
  const ours: Fields = { host: '127.0.0.1', port, url: `ldap://127.0.0.1:${port}` };
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      isAddress(call, key) ? ours[key] : pinned(call, item, port),
    ]),
  );
}

function recordsIn(value: unknown, depth = 0): Fields[] {
  if (!value || typeof value !== 'object' || depth > 4) return [];
  const inner = Object.values(value).flatMap((item) => recordsIn(item, depth + 1));
  return Array.isArray(value) ? inner : [value, ...inner];
}

function likeness(one: string, other: string) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

export async function findGoodRequests(company: Company) {
  const { people, probes, sinkPort } = company;
  const hints = await prepareHints(company);
  const rights = new Map<Client, any>();
  for (const who of Object.values(people)) rights.set(who, await who.ok('GET /sysUser'));
  const seen: { path: string; who?: Client; records: Fields[] }[] = [];
  const valuesByName = new Map<string, unknown>();
  const found = new Map<string, Found>();

  const guess: Guess = (name) => {
    if (name === 'host') return ['127.0.0.1'];
    if (name === 'port') return [sinkPort];
    if (/Id$/.test(name)) return [valuesByName.get(name) ?? people.staff!.id, 1];
    const web = `http://127.0.0.1:${sinkPort}/`;
    return ['sweep', 1, '1', false, true, '123456', ...SAMPLES, valuesByName.get(name), web];
  };

  function callersOf({ access }: Call) {
    if (access.kind === 'anyone') return [undefined];
    if (access.kind !== 'permission') return [people.staff, people.manager, people.hr];
    return [[...rights].find(([, user]) => hasPermission(user, [access.permission]))?.[0]];
  }

  function* candidatesFor(call: Call): Generator<Omit<Request, 'call'>> {
    const probe = probes[nameOf(call)];
    const { fields: hinted, ...hint } = hints[nameOf(call)] ?? {};
    const callers = callersOf(call);
    if (probe) {
      const pattern = call.path.replace(/\{(\w+)\}/g, '(?<$1>[^/?]+)');
      const inPath = Object.entries(new RegExp(pattern).exec(probe.path ?? '')?.groups ?? {});
      const given = probe.fields instanceof FormData ? [...probe.fields] : probe.fields;
      const fields = Array.isArray(given) ? Object.fromEntries(given) : { ...given };
      for (const [name, text] of inPath) fields[name] = decodeURIComponent(text);
      yield { who: probe.insider ?? people.insider, fields, ...hint };
    }
    const names = Object.keys(call.request.shape);
    const alone = callers.map((who) => ({ who, fields: hinted ?? {}, ...hint }));
    if (!names.includes('id') || call.request.shape.id._zod.optin || hinted?.id) yield* alone;
    const score = (record: Fields) => names.filter((name) => record[name] != null).length;
    const near = seen
      .map((one) => ({ ...one, nearness: likeness(one.path, call.path) }))
      .filter(({ nearness }) => nearness > 3)
      .flatMap(({ who, records, nearness }) =>
        records.map((record) => ({ who, record, rank: score(record) * 3 + nearness })),
      )
      .sort((a, b) => b.rank - a.rank);
    for (const { who, record } of near) {
      const caller = call.access.kind === 'permission' ? callers[0] : who;
      const own = Object.fromEntries(pathFields(call).map((name) => [name, record.id]));
      yield { who: caller, fields: { ...own, ...record, ...hinted }, ...hint };
    }
    yield* alone;
  }

  function remember({ call, who }: Request, { data }: Answer) {
    const records = recordsIn(data).slice(0, 150);
    seen.push({ path: call.path, who, records });
    for (const [name, value] of records.flatMap(Object.entries))
      if (value && !valuesByName.has(name)) valuesByName.set(name, value);
  }

  async function search(call: Call) {
    const tried = new Set<string>();
    for (const candidate of candidatesFor(call)) {
      const fields = pinned(call, fill(call.request, candidate.fields, guess), sinkPort);
      const key = JSON.stringify([candidate.who?.id, fields]);
      if (tried.has(key)) continue;
      if (tried.add(key).size > MOST_TRIES) return;
      const file = call.upload && { name: 'sweep.txt', content: 'sweep' };
      const request = { call, file, ...candidate, fields };
      const answer = await company.ask(request);
      if (answer.errno === 0 || !found.get(nameOf(call))?.answer.reachedHandler)
        found.set(nameOf(call), { ...request, answer });
      if (answer.errno !== 0) continue;
      if (call.method === 'GET') remember(request, answer);
      return;
    }
  }

  // Lists come first, then single records, and then the calls that change them.
  const turnOf = (call: Call) =>
    call.method !== 'GET' ? 2 : call.request.safeParse({}).success ? 0 : 1;
  for (const call of calls.toSorted((a, b) => turnOf(a) - turnOf(b))) await search(call);
  return { found, guess };
}
