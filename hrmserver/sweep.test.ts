/** Every call is driven from a request that works, with one field at a time made bad or someone else's. */
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { needs } from '@/testing/needs';
import type { Client } from './testing/client';
import { attemptsOn } from './testing/sweep/attempts';
import { calls, nameOf, startCompany, type Company } from './testing/sweep/company';
import { findGoodRequests } from './testing/sweep/good-requests';
import { holdsId, idsThatWork, isOpenToStaff } from './testing/sweep/others-ids';
import { placesIn } from './testing/sweep/schemas';

const DEPTH = Number(process.env.SWEEP_DEPTH ?? 1);

/** The fields in which a newcomer may name records that are not theirs. Adding one is a decision. */
const SHARED_WITH_ALL: Record<string, string[]> = {
  // The directory, and things to choose from.
  'GET /sysUser/findUserByDept': ['deptId'],
  'GET /sysUser/card': ['id'],
  'GET /sysDictData/{id}': ['id'],
  'GET /sysSystems/list/{id}': ['id'],
  'GET /approval/form': ['kindId'],
  'POST /approval/preview': ['kindId', 'subjectId'],
  'POST /approval/submit': ['kindId'],
  'POST /approvalDelegation/create': ['delegateId'],
  'GET /secondItem/form': ['itemId'],
  'POST /secondItem/apply': ['itemId'],
  'POST /claim/advance': ['entityId'],
  'POST /meetingOrder/check': ['roomId'],
  'POST /meetingOrder/create': ['roomId', 'attendeeIds.0'],
  'POST /suggestion/create': ['boxId', 'aboutIds.0'],
  // What its owner has opened to the company.
  'GET /meetingOrder/get': ['id'],
  'GET /okr/page': ['parentId', 'ownerId'],
  'GET /okr/history': ['id'],
  'GET /disk/folder': ['id'],
  'GET /disk/item': ['id'],
  'GET /disk/checkZip': ['ids.0'],
  'GET /disk/zip': ['ids.0'],
  'GET /storage/disk/{id}': ['id'],
  'GET /storage/getStorageEncryptUrl/{id}': ['id'],
  'GET /recordFiles/{id}': ['id'],
  'POST /recordFiles/queryList': ['createBy'],
  'GET /suggestion/get': ['id'],
  'POST /suggestion/vote': ['id'],
  // Its reply lists a refusal for each task.
  'POST /approval/approveMany': ['taskIds.0'],
};

const named = (some: typeof calls) => some.map(nameOf);

needs('postgres')('a sweep of the contract', () => {
  let company: Company;
  let good: Awaited<ReturnType<typeof findGoodRequests>>;
  let stranger: Client;

  beforeAll(async () => {
    company = await startCompany();
    good = await findGoodRequests(company);
    stranger = await company.server.addUser('stranger');
  }, 400_000);
  afterAll(() => company.stop());

  test('starts from a request that reaches each handler, and that mostly succeeds', () => {
    const answers = calls.map((call) => good.found.get(nameOf(call))?.answer);
    expect(named(calls.filter((_, at) => !answers[at]?.reachedHandler))).toEqual([]);
    const succeeded = answers.filter((answer) => answer?.errno === 0);
    expect(succeeded.length / calls.length).toBeGreaterThan(0.85);
  });

  test.each(named(calls))(
    '%s takes a bad value in any field, or refuses it in words',
    async (name) => {
      const request = good.found.get(name)!;
      for (const { label, fields } of attemptsOn(request, good.guess, DEPTH)) {
        const { errno, errmsg, errors, text } = await company.ask({ ...request, fields });
        const hasWords = errno === 0 || text === '' || errmsg !== '';
        expect({ label, errors, hasWords, hasFailed: errno === 502 }).toEqual({
          label,
          errors: [],
          hasWords: true,
          hasFailed: false,
        });
      }
    },
    60_000 * Math.ceil(DEPTH / 10),
  );

  test.each(named(calls.filter(isOpenToStaff)))(
    "%s gives a newcomer nothing for others' ids but what is shared with all",
    async (name) => {
      const request = { ...good.found.get(name)!, who: stranger };
      const opened: string[] = [];
      for (const place of placesIn(request.call.request, request.fields, good.guess)) {
        if (!holdsId(place)) continue;
        const ids = [...new Set([Number(place.usual) || 1, 1, 2, 3, 4, 5])];
        const working = await idsThatWork(company, request, place, ids);
        if (working.length) opened.push(place.path.join('.'));
      }
      expect(opened.sort()).toEqual(SHARED_WITH_ALL[name]?.toSorted() ?? []);
    },
  );

  test('dials no host but its own', () => {
    expect([...company.dialled]).toEqual(['127.0.0.1']);
  });
});
