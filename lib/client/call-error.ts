import { Errno, type Envelope, type FieldErrors } from '@/lib/contract/errno';

/** A call that did not succeed. The message is fit to show. */
export class CallError extends Error {
  /** The server's reply, untouched. Absent when none arrived. */
  readonly envelope?: Envelope;

  constructor(message: string, envelope?: Envelope) {
    super(message);
    this.name = 'CallError';
    this.envelope = envelope;
  }

  get errno(): number | undefined {
    return this.envelope?.errno;
  }

  /** The message for each field at fault. */
  get fields(): Record<string, string> {
    if (this.errno !== Errno.badValue) return {};
    return (this.envelope?.data as Partial<FieldErrors> | undefined)?.fields ?? {};
  }
}

export function hasErrno(error: unknown, errno: number): boolean {
  return error instanceof CallError && error.errno === errno;
}

export function isCancelled(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
