import ICAL from 'ical.js';

// Mozilla's parser, which shares no code with the library that writes our invitations.

export const firstEvent = (content: string) =>
  new ICAL.Component(ICAL.parse(content)).getFirstSubcomponent('vevent')!;

/** The meetings that a calendar would show. */
export function expand(content: string) {
  const [master, ...exceptions] = new ICAL.Component(ICAL.parse(content)).getAllSubcomponents(
    'vevent',
  );
  const event = new ICAL.Event(master, { exceptions });
  const found = [];
  for (let times = event.iterator(), time; (time = times.next());) {
    const { startDate, endDate, item } = event.getOccurrenceDetails(time);
    found.push({
      start: startDate.toJSDate(),
      end: endDate.toJSDate(),
      title: item.summary,
      location: item.location,
    });
  }
  return found;
}
