import { festivalCalled, type Festival } from '@/lib/common/festivals';
import { GreetingType, type EventKind, type Subject } from '@/lib/common/greeting-words';
import { isOnStaff, type Employee } from '../../organisation/public';
import type { Greeting } from '../tables';

/** What there is to celebrate on one day. Those who opt out are not in it. */
export interface Day {
  date: string;
  festivals: Festival[];
  birthdays: Employee[];
  events: { id: number; kind: EventKind; person: Employee }[];
}

/** One reason to send a greeting. Each goes once to each group. */
export interface Occasion {
  key: string;
  subject: Subject;
  eventId?: number;
}

export function isForEvent(
  { type, eventKind }: Pick<Greeting, 'type' | 'eventKind'>,
  kind: EventKind,
): boolean {
  return type === GreetingType.event && (eventKind === '' || eventKind === kind);
}

/** `at` is when it would be sent, by which time someone may have left. */
export function occasionsOf(greeting: Greeting, day: Day, at: Date): Occasion[] {
  const isHere = (person: Employee): boolean => isOnStaff(person, day.date, at);
  if (greeting.type === GreetingType.birthday) {
    const names = day.birthdays.filter(isHere).map(({ name }) => name);
    const subject: Subject = { kind: 'birthday', names, count: names.length };
    return names.length > 0 ? [{ key: day.date, subject }] : [];
  }
  if (greeting.type === GreetingType.festival) {
    const isToday = day.festivals.some((festival) => festival === festivalCalled(greeting.title));
    return isToday ? [{ key: day.date, subject: { kind: 'festival', names: [], count: 0 } }] : [];
  }
  // An event has an occasion of its own, since HR may record it after the day's others have gone.
  return day.events
    .filter(({ kind, person }) => isForEvent(greeting, kind) && isHere(person))
    .map(({ id, kind, person }) => ({
      key: `event:${id}`,
      eventId: id,
      subject: { kind, names: [person.name], count: 1 },
    }));
}
