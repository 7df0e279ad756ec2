import { formatTime, momentAfter, parseTime } from '@/lib/common/company-time';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The only source of the time, so that tests can move it. Text is in the company's zone. */
export class Clock {
  constructor(
    readonly timeZone: string,
    readonly now: () => Date = () => new Date(),
  ) {}

  /** The instant this long from now; negative for the past. */
  after(milliseconds: number): Date {
    return new Date(this.now().getTime() + milliseconds);
  }

  format(instant: Date): string;
  format(instant: Date | null): string | null;
  format(instant: Date | null): string | null {
    return instant && formatTime(instant, this.timeZone);
  }

  /** `yyyy-MM-dd`. */
  today(): string {
    return this.format(this.now()).slice(0, 10);
  }

  startOf(dayOrTime: string): Date {
    return parseTime(dayOrTime, this.timeZone);
  }

  /** The first moment after that day or second. */
  endOf(dayOrTime: string): Date {
    return momentAfter(dayOrTime, this.timeZone);
  }
}
