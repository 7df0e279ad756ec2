import { and, eq, sql } from 'drizzle-orm';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import { queueSystemMail } from '@/hrmserver/platform/mailer/system-mail';
import { findSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { groupBy } from '@/lib/common/group-by';
import type { Text } from '@/lib/common/locale';
import { BASE_PATH } from '@/lib/common/paths';
import { meetingPath, MY_MEETINGS_PATH, REPEAT_NAMES } from '@/lib/contract/meeting-words';
import { announce } from './live';
import { holdsRoom } from './policy';
import { writeCalendar, type Occurrence } from './rules/icalendar';
import { attendees, meetings, rooms, series, type Meeting, type Series } from './tables';

interface Entry extends Meeting, Occurrence {}

/** For each person, the meetings of one series that are in their calendar, in order. */
type Diaries = Map<number, Entry[]>;

export const locationOf = (room: { name: string; place: string }): string =>
  [room.name, room.place].filter(Boolean).join(' · ');

async function readDiaries(tx: Tx, { settings }: Services, seriesId: number): Promise<Diaries> {
  const held = await tx
    .select({ meeting: meetings, room: rooms })
    .from(meetings)
    .innerJoin(rooms, eq(rooms.id, meetings.roomId))
    .where(and(eq(meetings.seriesId, seriesId), holdsRoom))
    .orderBy(meetings.ruleDay);
  const seats = await tx
    .select({ meetingId: attendees.meetingId, userId: attendees.userId })
    .from(attendees)
    .where(
      amongIds(
        attendees.meetingId,
        held.map(({ meeting }) => meeting.id),
      ),
    );
  const byMeeting = groupBy(seats, ({ meetingId }) => meetingId);
  const diaries: Diaries = new Map();
  for (const { meeting, room } of held) {
    const description = [
      meeting.agenda,
      meeting.link,
      settings.publicUrl + BASE_PATH + MY_MEETINGS_PATH,
    ];
    const entry = {
      ...meeting,
      location: locationOf(room),
      description: description.filter(Boolean).join('\n\n'),
    };
    for (const { userId } of byMeeting.get(meeting.id) ?? []) {
      const diary = diaries.get(userId) ?? [];
      diary.push(entry);
      diaries.set(userId, diary);
    }
  }
  return diaries;
}

const lookOf = (one: Entry): string =>
  JSON.stringify([
    one.startsAt,
    one.endsAt,
    one.title,
    one.location,
    one.description,
    one.state,
    one.isPrivate,
    one.organiserId,
  ]);

const NEWS = {
  invited: { zh: '会议邀请', en: 'Invitation' },
  changed: { zh: '会议有变', en: 'Meeting changed' },
  cancelled: { zh: '会议取消', en: 'Meeting cancelled' },
} satisfies Record<string, Text>;

interface Difference {
  news: keyof typeof NEWS;
  /** The meetings that it is about. */
  about: [Entry, ...Entry[]];
  kept: Entry[];
  removed: Entry[];
}

function differenceOf(before: Entry[], kept: Entry[]): Difference | undefined {
  const [looks, keptIds] = [
    new Map(before.map((one) => [one.id, lookOf(one)])),
    new Set(kept.map(({ id }) => id)),
  ];
  const removed = before.filter(({ id }) => !keptIds.has(id));
  const changed = kept.filter((one) => looks.get(one.id) !== lookOf(one));
  const [first, ...rest] = changed.length > 0 ? changed : removed;
  const news =
    changed.length === 0
      ? 'cancelled'
      : changed.some(({ id }) => looks.has(id))
        ? 'changed'
        : 'invited';
  return first && { news, about: [first, ...rest], kept, removed };
}

function wordsOf(
  { clock }: Services,
  rule: Series,
  { news, about }: Difference,
  cause?: Text,
): { title: Text; content: Text } {
  const [first] = about;
  const when = `${clock.format(first.startsAt).slice(0, 16)}–${clock.format(first.endsAt).slice(11, 16)}`;
  const repeat = REPEAT_NAMES[rule.repeat];
  const more = about.length > 1 && {
    zh: `${repeat.zh}，共 ${about.length} 场`,
    en: `${repeat.en}, ${about.length} meetings`,
  };
  const isTentative = news !== 'cancelled' && first.state === 'pending';
  const waiting = isTentative && { zh: '会议室待审批', en: 'the room awaits approval' };
  const line = (locale: keyof Text): string =>
    [when, first.location, ...[more, waiting, cause].map((part) => part && part[locale])]
      .filter(Boolean)
      .join(' · ');
  return {
    title: { zh: `${NEWS[news].zh}：${first.title}`, en: `${NEWS[news].en}: ${first.title}` },
    content: { zh: line('zh'), en: line('en') },
  };
}

export interface Occasion {
  /** Their calendar is kept up to date, but the portal doesn't tell them what they have just done. */
  actorId?: number;
  cause?: Text;
}

async function sendNews(
  tx: Tx,
  services: Services,
  seriesId: number,
  differences: Map<number, Difference>,
  { actorId, cause }: Occasion,
): Promise<void> {
  const { clock, settings } = services;
  const next = { sequence: sql`${series.sequence} + 1` };
  const rule = only(await tx.update(series).set(next).where(eq(series.id, seriesId)).returning());
  const sender = await findSystemSender(tx);
  const organiserIds = [...differences.values()].map(({ about }) => about[0].organiserId);
  const people = await tx
    .select({
      id: users.id,
      name: users.name,
      email: users.email,
      isHere: sql<boolean>`${users.status} = 'active' and ${hasNotLeft(services)}`,
    })
    .from(users)
    .where(amongIds(users.id, [...differences.keys(), ...organiserIds]));

  for (const recipient of people.filter(({ isHere }) => isHere)) {
    const difference = differences.get(recipient.id);
    if (!difference) continue;
    const [first] = difference.about;
    const { title, content } = wordsOf(services, rule, difference, cause);
    const [key, link] = [`meeting:${seriesId}:${rule.sequence}`, meetingPath(first.id)];
    // An interview tells its own panel, unless its room is taken from it.
    if (recipient.id !== actorId && (first.kind === 'meeting' || cause))
      await tell(tx, services, [recipient.id], { key, type: 'info', title, content, link });
    if (!sender || recipient.email === '') continue;
    const organiser = people.find(({ id }) => id === first.organiserId);
    const calendar = writeCalendar({
      ...difference,
      series: rule,
      timeZone: clock.timeZone,
      stamp: clock.now(),
      // Calendars ignore an invitation whose organiser is its reader, and one whose organiser changes.
      organiser: { name: organiser?.name ?? sender.name, email: sender.address },
      recipient,
      isOnlyRemoval: difference.news === 'cancelled',
    });
    await queueSystemMail(tx, services, {
      key: `${key}:${recipient.id}`,
      to: recipient.email,
      subject: title,
      paragraphs: [content],
      link: settings.publicUrl + BASE_PATH + link,
      calendar,
    });
  }
}

/** Makes a change to a series, and tells exactly those whose calendars it changes. */
export async function changeSeries<Result>(
  tx: Tx,
  services: Services,
  seriesId: number,
  occasion: Occasion,
  change: () => Promise<Result>,
): Promise<Result> {
  const before = await readDiaries(tx, services, seriesId);
  const result = await change();
  const after = await readDiaries(tx, services, seriesId);
  const differences = new Map<number, Difference>();
  for (const userId of new Set([...before.keys(), ...after.keys()])) {
    const difference = differenceOf(before.get(userId) ?? [], after.get(userId) ?? []);
    if (difference) differences.set(userId, difference);
  }
  if (differences.size > 0 && !isQuiet(services))
    await sendNews(tx, services, seriesId, differences, occasion);
  const all = await tx
    .select({ id: meetings.id })
    .from(meetings)
    .where(eq(meetings.seriesId, seriesId));
  await announce(
    tx,
    all.map(({ id }) => id),
    [...before.keys()],
  );
  return result;
}
