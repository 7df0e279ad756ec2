import { eq, inArray } from 'drizzle-orm';
import { only } from '@/hrmserver/platform/database/queries';
import type { Job } from '@/hrmserver/platform/jobs';
import { deliverNow } from '@/hrmserver/platform/outbox/deliver';
import type { Services } from '@/hrmserver/platform/services';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { cardOf, MessageType, type Subject } from '@/lib/common/greeting-words';
import type { Text } from '@/lib/common/locale';
import { roomAfter, sendToGroup, type Recipient } from '../chat/public';
import { findDays } from './find-days';
import { findLiveGreetings, type WholeGreeting } from './find-greetings';
import { pageOf } from './page';
import { occasionsOf, type Occasion } from './rules/occasions';
import { splitText } from './rules/split-text';
import { greetingsSent, lifeEvents } from './tables';

const PURPOSES: Record<Subject['kind'], Text> = {
  birthday: { zh: '生日祝福', en: 'Birthday greeting' },
  festival: { zh: '节日祝福', en: 'Festival greeting' },
  marriage: { zh: '新婚祝福', en: 'Marriage greeting' },
  birth: { zh: '生育祝福', en: 'Birth greeting' },
};

interface Due {
  date: string;
  greeting: WholeGreeting;
  occasion: Occasion;
  group: Recipient;
}

const keyOf = (occasion: string, greetingId: number, groupId: number): string =>
  `greeting:${greetingId}:${occasion}:${groupId}`;

/** What is due today and has not gone. An earlier day's greeting would come too late. */
async function findDue({ db, clock }: Services): Promise<Due[]> {
  const now = clock.now();
  const [date = '', time = ''] = clock.format(now).split(' ');
  const begun = (await findLiveGreetings(db)).filter(({ sendTime }) => sendTime <= time);
  if (begun.length === 0) return [];
  const day = only(await findDays(db, [date]));
  const due = begun.flatMap((greeting) =>
    occasionsOf(greeting, day, now).flatMap((occasion) =>
      greeting.groups.map((group) => ({ date, greeting, occasion, group })),
    ),
  );
  if (due.length === 0) return [];
  const occasions = [...new Set(due.map(({ occasion }) => occasion.key))];
  const { occasion, greetingId, groupId } = greetingsSent;
  const sent = await db
    .select({ occasion, greetingId, groupId })
    .from(greetingsSent)
    .where(inArray(occasion, occasions));
  const gone = new Set(sent.map((row) => keyOf(row.occasion, row.greetingId, row.groupId)));
  return due.filter((one) => !gone.has(keyOf(one.occasion.key, one.greeting.id, one.group.id)));
}

/** Resolves to the messages' ids in the outbox, and to none if another node was quicker. */
function queue(services: Services, { date, greeting, occasion, group }: Due): Promise<number[]> {
  const { subject, eventId } = occasion;
  const pageKey = randomKey();
  const card = cardOf(greeting, subject, pageOf(services, pageKey, greeting.pictures));
  const fits = (text: string): boolean => roomAfter(group.service, text) >= 0;
  const texts = greeting.msgType === MessageType.text ? splitText(greeting, subject, fits) : [];
  const contents = [...texts.map((text) => ({ text })), ...(card ? [card] : [])];

  return services.db.transaction(async (tx) => {
    const claimed = await tx
      .insert(greetingsSent)
      .values({
        occasion: occasion.key,
        greetingId: greeting.id,
        groupId: group.id,
        date,
        subject,
        pageKey: card && pageKey,
      })
      .onConflictDoNothing()
      .returning({ date: greetingsSent.date });
    if (claimed.length === 0) return [];
    if (eventId)
      await tx.update(lifeEvents).set({ isGreeted: true }).where(eq(lifeEvents.id, eventId));
    const ids: number[] = [];
    for (const [part, content] of contents.entries()) {
      const id = await sendToGroup(tx, services, group, {
        key: `${keyOf(occasion.key, greeting.id, group.id)}:${part}`,
        purpose: PURPOSES[subject.kind],
        content,
        staleAt: services.clock.endOf(date),
        watcherId: greeting.userId,
      });
      if (id) ids.push(id);
    }
    return ids;
  });
}

export const sendGreetings: Job = {
  name: 'send-greetings',
  title: { zh: '发送祝福', en: 'Send greetings' },
  cron: '* * * * *',
  async run(services) {
    const ids: number[] = [];
    for (const due of await findDue(services)) {
      if (services.stopping.aborted) return;
      try {
        ids.push(...(await queue(services, due)));
      } catch (err) {
        // Such as one that was deleted a moment ago. The others still go, and it is tried again.
        services.log.error({ err, greetingId: due.greeting.id }, 'A greeting was not queued');
      }
    }
    if (ids.length > 0) await deliverNow(services, ids);
  },
};
