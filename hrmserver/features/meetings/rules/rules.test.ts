import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseTime } from '@/lib/common/company-time';
import { dayAfter } from '@/lib/common/days';
import { REPEATS } from '@/lib/contract/meeting-words';
import { expand, firstEvent } from '../testing/calendars';
import { writeCalendar } from './icalendar';
import { ruleDays } from './series';

test('a monthly series on the 31st takes the last day of a shorter month', () => {
  expect(ruleDays({ repeat: 'monthly', firstDay: '2028-01-31', lastDay: '2028-05-30' })).toEqual([
    '2028-01-31',
    '2028-02-29',
    '2028-03-31',
    '2028-04-30',
  ]);
});

function invitation(timeZone: string, rule: any, kept: any[], more = {}) {
  return writeCalendar({
    series: {
      id: 1,
      uid: 'one-uid',
      ruleTime: '07:30:00',
      skipsDaysOff: true,
      sequence: 3,
      ...rule,
    },
    timeZone,
    stamp: new Date(0),
    organiser: { name: '周远山', email: 'system@corp.test' },
    recipient: { name: '叶小雪', email: 'staff@corp.test' },
    kept,
    removed: [],
    isOnlyRemoval: false,
    ...more,
  });
}

function occurrence(timeZone: string, ruleDay: string, day = ruleDay, more = {}) {
  const startsAt = parseTime(`${day} 07:30:00`, timeZone);
  const endsAt = new Date(+startsAt + 3_600_000);
  const details = {
    title: '周会',
    state: 'confirmed',
    isPrivate: false,
    location: '春分',
    description: '',
  };
  return { ruleDay, startsAt, endsAt, ...details, ...more };
}

test('another parser finds exactly the meetings of any series, whichever are skipped or moved', () => {
  fc.assert(
    fc.property(
      fc.constantFrom('Asia/Shanghai', 'America/New_York', 'Asia/Kolkata'),
      fc.constantFrom(...REPEATS),
      fc.nat(400),
      fc.infiniteStream(fc.constantFrom('kept', 'kept', 'skipped', 'moved')),
      (zone, repeat, offset, fates) => {
        // The parser ignores BYSETPOS among days of the month, which the next test covers.
        const firstDay = dayAfter('2026-01-01', offset).replace(/-(29|30)$/, '-28');
        const rule = {
          repeat,
          firstDay,
          lastDay: dayAfter(firstDay, repeat === 'workdays' ? 12 : 130),
        };
        const kept = ruleDays(rule).flatMap((day) => {
          const fate = fates.next().value;
          return fate === 'skipped'
            ? []
            : occurrence(zone, day, dayAfter(day, fate === 'moved' ? 1 : 0));
        });
        fc.pre(kept.length > 0);
        expect(
          expand(invitation(zone, rule, kept).content).map(({ start, end }) => [start, end]),
        ).toEqual(kept.map(({ startsAt, endsAt }) => [startsAt, endsAt]));
      },
    ),
    { seed: 10, numRuns: 80 },
  );
});

test('the 30th of each month is written as the last of the 28th, 29th and 30th', () => {
  const rule = { repeat: 'monthly', firstDay: '2026-01-30', lastDay: '2026-03-30' } as const;
  const kept = ruleDays(rule).map((day) => occurrence('Asia/Shanghai', day));
  const { parts, count } = firstEvent(
    invitation('Asia/Shanghai', rule, kept).content,
  ).getFirstPropertyValue('rrule') as any;
  expect({ ...parts, count }).toEqual({ BYMONTHDAY: [28, 29, 30], BYSETPOS: [-1], count: 3 });
});

test('titles and names stay text', () => {
  const title = `${'很长的标题，'.repeat(15)}😀; a\\b\r\nEND:VEVENT\nATTENDEE:mailto:x@y.example`;
  const rule = { repeat: 'none', firstDay: '2026-03-02', lastDay: '2026-03-02' };
  const { content } = invitation(
    'Asia/Shanghai',
    rule,
    [occurrence('Asia/Shanghai', '2026-03-02', undefined, { title })],
    {
      organiser: { name: 'A "B":mailto:x@y.example\r\nX', email: 'system@corp.test' },
    },
  );
  expect(expand(content)).toMatchObject([{ title: title.replace('\r', '') }]);
  const event = firstEvent(content);
  expect(event.getAllProperties('attendee')).toHaveLength(1);
  expect(event.getFirstPropertyValue('organizer')).toBe('mailto:system@corp.test');
  expect(content).toContain('DTSTAMP:19700101T000000Z');
  expect(content.split('\r\n').filter((line) => Buffer.byteLength(line) > 75)).toEqual([]);
});
