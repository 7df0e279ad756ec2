import type * as z from 'zod';
import type { Locale } from '@/lib/common/locale';
import type { Call } from '@/lib/contract/call';
import type { User } from '../identity/user';
import type { Services } from '../services';
import type { Upload } from './read-upload';

/** The services, and who is asking. */
export interface Caller<Who extends User | undefined = User | undefined> extends Services {
  user: Who;
  locale: Locale;
  /** The browser's IP address. */
  address: string;
  userAgent?: string;
}

export type SignedIn = Caller<User>;

interface Request<C extends Call> {
  /** Path, query and body, checked against the contract. */
  input: z.output<C['request']>;
  /** At least one, for a call that takes files. They are deleted after it unless stored. */
  uploads: Upload[];
  header(name: string): string | undefined;
}

/** A call of the `file` format answers with a `Response`. */
type Handler<C extends Call, Who extends User | undefined> = (
  context: Caller<Who> & Request<C>,
) => Promise<z.output<C['reply']> | Response>;

export interface Route {
  call: Call;
  run: Handler<Call, User | undefined>;
}

/** Serves a call that needs a session. */
export function handle<C extends Call>(call: C, run: Handler<C, User>): Route {
  if (call.access.kind === 'anyone') throw new Error(`${call.path} is open: use handleOpen`);
  return { call, run: run as Route['run'] };
}

/** Serves a call that anyone may make. */
export function handleOpen<C extends Call>(call: C, run: Handler<C, User | undefined>): Route {
  return { call, run: run as Route['run'] };
}
