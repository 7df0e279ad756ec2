import { textOf, type Subject, type Wording } from '@/lib/common/greeting-words';

/** Where the names are too many for one message, each message greets as many as fit. */
export function splitText(
  wording: Wording,
  subject: Subject,
  fits: (text: string) => boolean,
): string[] {
  const textFor = (names: string[]): string => textOf(wording, { ...subject, names });
  const texts: string[] = [];
  let names: string[] = [];
  for (const name of subject.names) {
    if (names.length > 0 && !fits(textFor([...names, name]))) {
      texts.push(textFor(names));
      names = [];
    }
    names.push(name);
  }
  return [...texts, textFor(names)];
}
