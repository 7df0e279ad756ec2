import * as z from 'zod';
import { existingScreenOf, MAPPED_CALLS, type MappedCall } from '@/lib/common/existing-screens';

const NAMES = Object.keys(MAPPED_CALLS) as MappedCall[];
const WELFARE = NAMES.filter((name) => name.startsWith('welfare'));
const WITH_ID: MappedCall[] = ['welfareGet', 'welfareDelete'];
const WITH_BODY: MappedCall[] = ['welfareAdd', 'welfareUpdate'];

/** Below the server's prefix, or a whole address for a message centre that runs elsewhere. */
export const socketAddress = z
  .string()
  .regex(
    /^(\/|wss?:\/\/)[^\s#]*\{userId\}[^\s#]*$/,
    'must be a path such as /message-center/{userId}, or a whole ws address',
  );

/** The method may be left out where it is the same as ours. */
function route(name: MappedCall): z.ZodType<string | undefined> {
  const [ownMethod] = MAPPED_CALLS[name].split(' ');
  const mayHaveId = [...WITH_ID, 'welfareUpdate'].includes(name);
  return z
    .string('must be text such as "GET /path"')
    .transform((text) =>
      text
        .trim()
        .replace(/^(?=\/)/, `${ownMethod} `)
        .replace(/\s+\/hrmserver(?=\/)|\s+/, ' '),
    )
    .refine(
      (text) => /^(GET|POST|PUT|DELETE) \/[\x21-\x7e]*$/.test(text) && !/#|\.\./.test(text),
      'must be a route such as "GET /path"',
    )
    .refine(
      (text) => !/[{}]/.test(mayHaveId ? text.replace('{id}', '') : text),
      mayHaveId ? 'can hold only {id}' : 'can hold no {name}',
    )
    .refine((text) => !WITH_BODY.includes(name) || /^P/.test(text), 'must be a POST or a PUT')
    .optional();
}

const menuTarget = z
  .string('must be text')
  .refine(
    (text) => text === 'legacy' || text === 'hide' || existingScreenOf(text) !== undefined,
    'must be legacy, hide, or the address of a screen that works with an existing server',
  );

const known = (names: string[]): { error: z.core.$ZodErrorMap } => ({
  error: (issue) =>
    issue.code === 'unrecognized_keys'
      ? `has ${issue.keys.join(', ')}, but takes only ${names.join(', ')}`
      : 'must be an object',
});

const calls = z
  .strictObject(Object.fromEntries(NAMES.map((name) => [name, route(name)])), known(NAMES))
  .refine(
    (given) => WELFARE.every((name) => given[name]) || !WELFARE.some((name) => given[name]),
    `needs all of ${WELFARE.join(', ')}, or none`,
  );

export const serverMap = z.strictObject(
  {
    calls: calls.default({}),
    socket: socketAddress.optional(),
    menu: z.record(z.string(), menuTarget, 'must be an object').default({}),
    permissions: z.record(z.string(), z.string('must be text'), 'must be an object').default({}),
  },
  known(['calls', 'socket', 'menu', 'permissions']),
);

export type ServerMap = z.output<typeof serverMap>;
