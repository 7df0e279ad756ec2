import { askServer, QUICK_TIMEOUT_MS } from '@/lib/bff/ask-server';
import type { Credentials } from '@/lib/bff/credentials';
import { mappingOf } from '@/lib/bff/existing/map-call';
import { Refusal } from '@/lib/bff/replies';
import type { Call, ReplyOf } from '@/lib/contract/call';
import { Errno } from '@/lib/contract/errno';
import { placeFields } from '@/lib/contract/place-fields';
import { readReply } from '@/lib/contract/read-reply';
import { errorCode } from '../command-error';
import { shapeFaults } from './shape-faults';

/** An address in a field that holds files. Those of the named hosts have been rewritten by now. */
const FILE_ORIGIN =
  /"(?:attachments?|extraFile|recordSrc|storageUrl|avatarUrl|imageUrl)":"(https?:\/\/[^/"]+)/g;

/** Lists that such a server is known to give without a total. */
const UNCOUNTED = ['/sendTopersonHistory/recentContractV2', '/sysUser/dropSelectUser'];

export function causeOf(error: unknown): string {
  if (!(error instanceof Refusal)) return error instanceof Error ? error.message : String(error);
  if (error.reason === 'badReply')
    return "the reply is not an errno envelope; it may be a gateway's own page";
  const code = errorCode(error.cause);
  const advice = /CERT|SIGNATURE/.test(code ?? '')
    ? '; HRM_SERVER_CA_FILE names a private authority'
    : '';
  return `${error.toEnvelope('en').errmsg}${code ? ` (${code}${advice})` : ''}`;
}

export interface Finding<Data> {
  /** Absent if the call failed. */
  data?: Data;
  faults: string[];
}

/** Makes calls as the portal would, and says what is wrong with each reply. */
export class Examiner {
  /** Where files are kept that the portal was not told of. */
  readonly unnamedHosts = new Set<string>();

  constructor(readonly session: Credentials) {}

  async ask<C extends Call>(call: C, request: object = {}): Promise<Finding<ReplyOf<C>>> {
    const name = mappingOf(call.method, call.path)?.target ?? `${call.method} ${call.path}`;
    const { path, fields: body } = placeFields(call, request);
    try {
      const question = {
        caller: new Headers(),
        session: this.session,
        body,
        timeoutMs: QUICK_TIMEOUT_MS,
      };
      const reply = await askServer(call.method, path, question);
      if (reply.errno !== Errno.ok)
        return { faults: [`${name}: errno ${reply.errno} ${reply.errmsg ?? ''}`.trim()] };
      for (const [, origin = ''] of JSON.stringify(reply).matchAll(FILE_ORIGIN))
        this.unnamedHosts.add(origin);
      return {
        data: readReply<C['reply']>(call.reply, reply.data),
        faults: shapeFaults(call.reply, reply.data)
          .filter((fault) => !(UNCOUNTED.includes(call.path) && fault.startsWith('data.total ')))
          .map((fault) => `${name}: ${fault}`),
      };
    } catch (error) {
      return { faults: [`${name}: ${causeOf(error)}`] };
    }
  }
}
