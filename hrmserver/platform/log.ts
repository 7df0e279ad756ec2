import { DrizzleQueryError } from 'drizzle-orm';
import { pino, type Logger } from 'pino';

export type Log = Logger;

export function createLog(level: string): Log {
  return pino({ level, base: { name: 'hrmserver' }, serializers: { err: describeError } });
}

/** What others' errors may quote: a password in an address, a token, a mail address, or an ID, card or phone number. */
const SECRETS =
  /(?<=:\/\/)[^\s/@]{1,300}(?=@)|(?<=(?:token|key|secret|sign|ticket|code)=)[^\s&]+|[\w.+-]{1,64}(?=@[\w-]+\.[a-z])|\d{11,}X?/gi;

export const withoutSecrets = (text: string): string => text.replace(SECRETS, '***');

/** A failed query's message and details quote its values, which may be personal or secret. */
function describeError(error: unknown): object {
  if (error instanceof DrizzleQueryError) {
    return { query: error.query, ...describeError(error.cause) };
  }
  if (!(error instanceof Error)) return { message: withoutSecrets(String(error)) };
  return {
    message: withoutSecrets(error.message),
    code: (error as NodeJS.ErrnoException).code,
    stack: error.stack && withoutSecrets(error.stack),
  };
}
