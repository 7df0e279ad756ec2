import { handle, type Route } from '@/hrmserver/platform/http/route';
import { fileUrl } from '@/hrmserver/platform/storage/files';
import { dayAfter, daysFrom } from '@/lib/common/days';
import { fillIn, isCoverPicture, messagesOf } from '@/lib/common/greeting-words';
import { CALENDAR_DAYS, getGreetingCalendar } from '@/lib/contract/greeting-plan';
import { findDays } from './find-days';
import { findLiveGreetings, type WholeGreeting } from './find-greetings';
import { occasionsOf } from './rules/occasions';

/** A page has no address until it is sent, so its cover is shown by the greeting's own. */
function unsentPage({ pictures }: WholeGreeting): Parameters<typeof messagesOf>[2] {
  const cover = pictures.find(({ name }) => isCoverPicture(name));
  return { url: '', pictureUrl: cover && fileUrl(cover), hasPictures: pictures.length > 0 };
}

/** Planned by the rules that the sending follows, so the two cannot disagree. */
export const calendarRoute: Route = handle(getGreetingCalendar, async ({ db, clock }) => {
  const today = clock.today();
  const greetings = await findLiveGreetings(db);
  const days = await findDays(db, daysFrom(today, dayAfter(today, CALENDAR_DAYS - 1)));
  const list = days.map((day) => ({
    ...day,
    greetings: greetings.flatMap((greeting) =>
      occasionsOf(greeting, day, clock.startOf(`${day.date} ${greeting.sendTime}:00`)).map(
        ({ subject }) => ({
          ...subject,
          title: fillIn(greeting.title, subject),
          time: greeting.sendTime,
          groupNames: greeting.groups.map(({ name }) => name),
          messages: messagesOf(greeting, subject, unsentPage(greeting)),
        }),
      ),
    ),
  }));
  return { list };
});
