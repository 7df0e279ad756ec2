/** `m:ss`, or `h:mm:ss` from an hour on. */
export function clockText(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (value: number): string => String(value).padStart(2, '0');
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

export interface NotePart {
  text: string;
  /** Where in the audio it points, if it is such a time. */
  seconds?: number;
}

/** With either colon. One that follows a date is a time of day. */
const TIME =
  /(?<!\d[:：]?|\d[-/]\d\d?[ T]|\d日 ?)((?:\d{1,2}[:：][0-5]\d|\d{1,3})[:：][0-5]\d)(?![:：]?\d)/;

/** Notes, cut at each time that lies within the audio. */
export function splitNotes(notes: string, length = Infinity): NotePart[] {
  return notes.split(TIME).map((text, at) => {
    const seconds = text.split(/[:：]/).reduce((sum, part) => sum * 60 + Number(part), 0);
    return at % 2 === 1 && seconds <= length ? { text, seconds } : { text };
  });
}
