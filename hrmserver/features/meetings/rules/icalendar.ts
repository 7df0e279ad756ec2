import { TZDate, tzOffset, tzScan } from '@date-fns/tz';
import ical, {
  ICalCalendarMethod,
  ICalEventClass,
  ICalEventStatus,
  type ICalEventData,
} from 'ical-generator';
import { parseTime } from '@/lib/common/company-time';
import { dayAfter } from '@/lib/common/days';
import type { Meeting, Series } from '../tables';
import { recurrenceRule, ruleDays } from './series';

export interface Occurrence extends Pick<
  Meeting,
  'ruleDay' | 'startsAt' | 'endsAt' | 'title' | 'state' | 'isPrivate'
> {
  location: string;
  description: string;
}

interface Party {
  name: string;
  email: string;
}

export interface Invitation {
  series: Series;
  timeZone: string;
  stamp: Date;
  organiser: Party;
  recipient: Party;
  /** Those of the series that are in the recipient's calendar from now on, in order. */
  kept: Occurrence[];
  /** Those that have just been taken from it. */
  removed: Occurrence[];
  /** Nothing else has happened to the series. */
  isOnlyRemoval: boolean;
}

export interface CalendarPart {
  method: 'REQUEST' | 'CANCEL';
  content: string;
}

const compact = (time: string): string => time.replace(/[-:]/g, '').replace(' ', 'T');

/** The zone's offsets for as long as the series runs. */
function zoneDefinition(timeZone: string, { firstDay, lastDay }: Series): string {
  const written = (minutes: number): string => {
    const size = Math.abs(minutes);
    return (
      (minutes < 0 ? '-' : '+') + String(Math.floor(size / 60) * 100 + (size % 60)).padStart(4, '0')
    );
  };
  const observance = (start: string, from: number, to: number): string[] => {
    const kind = to > from ? 'DAYLIGHT' : 'STANDARD';
    return [
      `BEGIN:${kind}`,
      `DTSTART:${start}`,
      `TZOFFSETFROM:${written(from)}`,
      `TZOFFSETTO:${written(to)}`,
      `END:${kind}`,
    ];
  };
  const [start, end] = [new Date(dayAfter(firstDay, -366)), new Date(dayAfter(lastDay, 366))];
  const first = tzOffset(timeZone, start);
  const changes = tzScan(timeZone, { start, end }).flatMap(({ date, offset, change }) => {
    const local = new Date(date.getTime() + (offset - change) * 60_000).toISOString().slice(0, 19);
    return observance(compact(local), offset - change, offset);
  });
  return [
    'BEGIN:VTIMEZONE',
    `TZID:${timeZone}`,
    ...observance('19700101T000000', first, first),
    ...changes,
    'END:VTIMEZONE',
  ].join('\n');
}

/** A name is a quoted parameter, which has no way to hold a quote or a line break. */
const party = ({ name, email }: Party): Party => ({
  email,
  name: name.replace(/["\\\p{Cc}]/gu, ' '),
});

/**
 * The whole series as it now stands for one person, so that a mail which is missed or read late does no
 * harm: a rule, less the days that they don't attend, with the meetings that differ from it.
 */
export function writeCalendar(invitation: Invitation): CalendarPart {
  const { series, timeZone, kept, removed } = invitation;
  const zoned = (instant: Date): TZDate => new TZDate(instant, timeZone);
  const byRule = (day: string): TZDate => zoned(parseTime(`${day} ${series.ruleTime}`, timeZone));
  const isSingleRemoval = invitation.isOnlyRemoval && removed.length === 1 && kept.length > 0;
  const method = kept.length === 0 || isSingleRemoval ? 'CANCEL' : 'REQUEST';
  const calendar = ical({
    prodId: '//HRM Portal//Meetings//EN',
    method: ICalCalendarMethod[method],
    timezone: { name: null, generator: () => zoneDefinition(timeZone, series) },
  });
  const add = (one: Occurrence, more: Partial<ICalEventData> = {}): void => {
    const standing =
      one.state === 'pending' ? ICalEventStatus.TENTATIVE : ICalEventStatus.CONFIRMED;
    calendar.createEvent({
      id: series.uid,
      sequence: series.sequence,
      stamp: invitation.stamp,
      timezone: timeZone,
      start: zoned(one.startsAt),
      end: zoned(one.endsAt),
      summary: one.title,
      location: one.location,
      description: one.description,
      status: method === 'CANCEL' ? ICalEventStatus.CANCELLED : standing,
      class: one.isPrivate ? ICalEventClass.PRIVATE : ICalEventClass.PUBLIC,
      organizer: party(invitation.organiser),
      // People answer in the portal: a calendar's reply would go to a mailbox that we don't read.
      attendees: [{ ...party(invitation.recipient), rsvp: false }],
      ...more,
    });
  };

  const [gone] = removed;
  const isOnTime = (one: Occurrence): boolean => +one.startsAt === +byRule(one.ruleDay);
  const model = kept.findLast(isOnTime) ?? kept.at(-1);
  if (gone && method === 'CANCEL')
    add(gone, isSingleRemoval ? { recurrenceId: byRule(gone.ruleDay) } : {});
  else if (model && series.repeat === 'none') add(model);
  else if (model) {
    const lengthOf = (one: Occurrence): number => +one.endsAt - +one.startsAt;
    const lookOf = (one: Occurrence): string =>
      JSON.stringify([
        lengthOf(one),
        one.title,
        one.location,
        one.description,
        one.state,
        one.isPrivate,
      ]);
    const skipped = ruleDays(series)
      .filter((day) => !kept.some(({ ruleDay }) => ruleDay === day))
      .map((day) => `EXDATE;TZID=${timeZone}:${compact(`${day} ${series.ruleTime}`)}`);
    const start = byRule(series.firstDay);
    add(model, {
      start,
      end: zoned(new Date(+start + lengthOf(model))),
      repeating: [`RRULE:${recurrenceRule(series)}`, ...skipped].join('\n'),
    });
    for (const one of kept.filter((other) => !isOnTime(other) || lookOf(other) !== lookOf(model)))
      add(one, { recurrenceId: byRule(one.ruleDay) });
  }
  return { method, content: `${calendar.toString()}\r\n` };
}
