import { dayAfter } from '@/lib/common/days';
import type { Text } from '@/lib/common/locale';
import type { Room } from '../tables';
import { dayOfSpan, type Span } from './series';

export interface Fault {
  field: 'roomId' | 'startTime' | 'endTime';
  text: Text;
}

const minutesOf = (time: string): number => Date.parse(`${time.replace(' ', 'T')}Z`) / 60_000;

export function spanFault(span: Span): Fault | undefined {
  if (span.endTime <= span.startTime)
    return {
      field: 'endTime',
      text: { zh: '结束时间必须晚于开始时间', en: 'It must end after it starts' },
    };
  if (span.endTime > `${dayAfter(dayOfSpan(span), 1)} 00:00:00`)
    return {
      field: 'endTime',
      text: {
        zh: '一场会议不能跨天；连续多天请用重复会议',
        en: "A meeting can't run past midnight; for several days, book a series",
      },
    };
  return undefined;
}

/** What the room's own rules have against these times. */
export function roomFault(room: Room, span: Span, today: string): Fault | undefined {
  const { name, opensAt, closesAt, longestMinutes } = room;
  const [day, lastDay] = [dayOfSpan(span), dayAfter(today, room.daysAhead)];
  if (!room.isOpen)
    return { field: 'roomId', text: { zh: `${name}已停用`, en: `${name} is closed` } };
  const [start, end] = [minutesOf(span.startTime), minutesOf(span.endTime)];
  const isEarly = start < minutesOf(`${day} ${opensAt}`);
  if (isEarly || end > minutesOf(`${day} ${closesAt}`))
    return {
      field: isEarly ? 'startTime' : 'endTime',
      text: {
        zh: `${name}的开放时间是 ${opensAt} 至 ${closesAt}`,
        en: `${name} is open from ${opensAt} to ${closesAt}`,
      },
    };
  if (longestMinutes > 0 && end - start > longestMinutes)
    return {
      field: 'endTime',
      text: {
        zh: `${name}一次最长可订 ${longestMinutes} 分钟`,
        en: `${name} can be booked for ${longestMinutes} minutes at most`,
      },
    };
  if (day > lastDay)
    return {
      field: 'startTime',
      text: { zh: `${name}最远可订到 ${lastDay}`, en: `${name} can be booked up to ${lastDay}` },
    };
  return undefined;
}

export const openMinutes = ({ opensAt, closesAt }: Room): number =>
  minutesOf(`2000-01-01 ${closesAt}`) - minutesOf(`2000-01-01 ${opensAt}`);
