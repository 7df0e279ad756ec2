import { DrizzleQueryError } from 'drizzle-orm';
import { pino, type Logger } from 'pino';

export type Log = Logger;

export function createLog(level: string): Log {
  return pino({ level, base: { name: 'hrmserver' }, serializers: { err: describeError } });
}

/** A failed query's message and details quote its values, which may be personal or secret. */
function describeError(error: unknown): object {
  if (error instanceof DrizzleQueryError) {
    return { query: error.query, ...describeError(error.cause) };
  }
  if (!(error instanceof Error)) return { message: String(error) };
  return {
    message: error.message,
    code: (error as NodeJS.ErrnoException).code,
    stack: error.stack,
  };
}
