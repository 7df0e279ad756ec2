import { DrizzleQueryError } from 'drizzle-orm';

/** A connection that can't be made, and PostgreSQL's classes for one that is lost, or a server that is stopping or starting. */
const CODES = /^(ECONNREFUSED|ECONNRESET|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EPIPE|08...|57P0[123])$/;

/** The driver gives these no code. */
const MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error)/;

const isLostConnection = (error?: NodeJS.ErrnoException): boolean =>
  CODES.test(error?.code ?? '') || MESSAGES.test(error?.message ?? '');

/** Whether a query failed because the database could not be reached. */
export const isDatabaseAway = (error: unknown): boolean =>
  error instanceof DrizzleQueryError && isLostConnection(error.cause);
