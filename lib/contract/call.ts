import * as z from 'zod';
import type { UploadLimits } from '@/lib/common/server-process';

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** Who may make a call. The server checks it before it reads the request. */
export type Access =
  | { kind: 'anyone' }
  | { kind: 'signedIn' }
  | { kind: 'permission'; permission: string }
  | { kind: 'policy'; rule: string };

export const anyone: Access = { kind: 'anyone' };

/** Any member of staff: the call touches only what is theirs or what is open to all. */
export const signedIn: Access = { kind: 'signedIn' };

export function permission(name: string): Access {
  return { kind: 'permission', permission: name };
}

/**
 * Signed in, and then decided by the record asked for. The access test demands a probe for each
 * such call, which shows that an outsider is refused.
 */
export function policy(rule: string): Access {
  return { kind: 'policy', rule };
}

/** The reply of a call that has nothing to say but "done". */
export const nothing = z.void();

export interface Call<
  Request extends z.ZodObject = z.ZodObject,
  Reply extends z.ZodType = z.ZodType,
> {
  method: Method;
  /** Without the `/hrmserver` prefix. `{name}` stands for the request's field of that name. */
  path: string;
  summary: string;
  access: Access;
  /** What is not in the path goes in the query of a GET or DELETE, and else in the body. */
  request: Request;
  reply: Reply;
  /** `envelope`: `reply` is its `data`. `bare`: JSON on its own. `file`: bytes, HTTP statuses. */
  format: 'envelope' | 'bare' | 'file';
  /** The body is multipart, with files in the field `file`, under this limit. */
  upload?: keyof UploadLimits;
  /** For a JSON body that may be larger than the usual 1 MB. */
  maxBodyBytes?: number;
  /** Null and '' clear a field. In other calls they count as a field that was left out. */
  clearsBlanks?: boolean;
  /** The bundled server says on the socket when this call's reply has changed. */
  live?: boolean;
  /** Only the bundled server has this call; a company's existing server is never asked. */
  bundledOnly: boolean;
}

interface Declaration<Request, Reply> {
  summary: string;
  access: Access;
  request?: Request;
  reply: Reply;
  format?: Call['format'];
  upload?: Call['upload'];
  maxBodyBytes?: number;
  clearsBlanks?: true;
  live?: true;
  bundledOnly?: true;
}

const noRequest = z.object({});

/** Declares a call, once, for the server's validation, the client's types, forms and OpenAPI. */
export function call<Reply extends z.ZodType, Request extends z.ZodObject = typeof noRequest>(
  route: `${Method} /${string}`,
  declaration: Declaration<Request, Reply>,
): Call<Request, Reply> {
  const [method, path] = route.split(' ') as [Method, string];
  return {
    ...declaration,
    method,
    path,
    request: declaration.request ?? (noRequest as Request),
    format: declaration.format ?? 'envelope',
    bundledOnly: declaration.bundledOnly ?? false,
  };
}

export function pathFields(declared: Call): string[] {
  return [...declared.path.matchAll(/\{(\w+)\}/g)].map((match) => match[1] ?? '');
}

export function hasBody(declared: Call): boolean {
  return declared.method === 'POST' || declared.method === 'PUT';
}

/** A reply as the browser sees it after `readReply`: every id is text. */
export type AsRead<T> = unknown extends T
  ? T
  : string | number extends T
    ? Exclude<T, number>
    : T extends object
      ? { [Key in keyof T]: AsRead<T[Key]> }
      : T;

/** A record of the contract as the browser sees it. */
export type Read<Schema extends z.ZodType> = AsRead<z.input<Schema>>;

export type RequestOf<C extends Call> = z.input<C['request']>;
export type ReplyOf<C extends Call> = Read<C['reply']>;
