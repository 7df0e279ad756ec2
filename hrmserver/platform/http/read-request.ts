import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type * as z from 'zod';
import { formatSize, MB } from '@/lib/common/file-size';
import type { Text } from '@/lib/common/locale';
import { hasBody, type Call } from '@/lib/contract/call';
import { describeIssue } from '@/lib/contract/describe-issue';
import { Errno } from '@/lib/contract/errno';
import { Refusal, tooLarge } from '../refusal';
import { checkFormShape, checkJsonShape } from './body-shape';

export type Fields = Record<string, unknown>;

const DEFAULT_BODY_LIMIT = MB;
const MAX_FAULTS_NAMED = 20;

/** Reads a JSON or form-encoded body. */
export async function readBody(incoming: IncomingMessage, call: Call): Promise<Fields> {
  if (!hasBody(call)) return {};
  const bytes = await readUpTo(incoming, call.maxBodyBytes ?? DEFAULT_BODY_LIMIT);
  if (!isUtf8(bytes))
    throw malformed({ zh: '请求内容不是 UTF-8 编码', en: 'The body is not UTF-8' });
  const text = bytes.toString('utf8').trim();
  if (text === '') return {};
  // Scripts often send JSON under the form type, which is curl's default.
  const isForm = incoming.headers['content-type']?.includes('x-www-form-urlencoded');
  if (isForm && !text.startsWith('{')) {
    checkFormShape(bytes);
    return readFields(new URLSearchParams(text), call);
  }
  checkJsonShape(bytes);
  return parseJson(text);
}

async function readUpTo(incoming: IncomingMessage, limit: number): Promise<Buffer> {
  const refusal = (): Refusal =>
    tooLarge({
      zh: `请求内容不能超过 ${formatSize(limit)}`,
      en: `The request cannot be larger than ${formatSize(limit)}`,
    });
  if (Number(incoming.headers['content-length']) > limit) throw refusal();
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      size += (chunk as Buffer).length;
      if (size > limit) break;
      chunks.push(chunk as Buffer);
    }
  } catch {
    throw malformed({ zh: '请求在传输中被中断', en: 'The request was cut off' });
  }
  if (size > limit) throw refusal();
  return Buffer.concat(chunks);
}

function parseJson(text: string): Fields {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw malformed({ zh: '请求内容不是有效的 JSON', en: 'The body is not valid JSON' });
  }
  if (typeof body === 'object' && !Array.isArray(body)) return { ...body };
  throw malformed({ zh: '请求内容应为 JSON 对象', en: 'The body must be a JSON object' });
}

/** Reads a query or a form. A list comes as a repeated name, with or without `[]` or `[0]`. */
export function readFields(pairs: Iterable<[string, string]>, call: Call): Fields {
  const fields: Fields = {};
  for (const [key, value] of pairs) {
    const name = key.replace(/\[\d*\]$/, '');
    if (!Object.hasOwn(call.request.shape, name)) continue;
    if (isList(call.request.shape[name])) ((fields[name] ??= []) as string[]).push(value);
    else fields[name] = value;
  }
  return fields;
}

function isList(schema: z.core.$ZodType): boolean {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return 'innerType' in def ? isList(def.innerType) : def.type === 'array';
}

/** Checks a request against its call, and refuses it naming each field at fault. */
export function checkInput(call: Call, fields: Fields): Fields {
  const given = Object.entries(fields).filter(([name, value]) => {
    // Forms send what was left blank as null or ''.
    const isOptional = call.request.shape[name]?._zod?.optin !== undefined;
    return call.clearsBlanks || !(isOptional && (value === null || value === ''));
  });
  const result = call.request.safeParse(Object.fromEntries(given), { reportInput: true });
  if (result.success) return cleanText(result.data, []) as Fields;

  const faults: Record<string, Text> = {};
  for (const issue of result.error.issues.slice(0, MAX_FAULTS_NAMED)) {
    faults[issue.path.join('.')] ??= {
      zh: describeIssue(issue, 'zh'),
      en: describeIssue(issue, 'en'),
    };
  }
  throw faultyFields(faults);
}

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
function cleanText(value: unknown, path: string[]): unknown {
  if (typeof value === 'string') {
    if (!value.includes('\0')) return value.replace(/\p{Surrogate}/gu, '\uFFFD');
    const text = { zh: '不能包含空字符 (NUL)', en: 'Cannot contain the NUL character' };
    throw faultyFields({ [path.join('.')]: text });
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, at) => cleanText(item, [...path, String(at)]));
  const entries = Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [key, cleanText(item, [...path, key])]));
}

function faultyFields(faults: Record<string, Text>): Refusal {
  const entries = Object.entries(faults);
  const text = {
    zh: entries.map(([field, fault]) => `${field}：${fault.zh}`).join('；'),
    en: entries.map(([field, fault]) => `${field}: ${fault.en}`).join('; '),
  };
  return new Refusal(Errno.badValue, text, faults);
}

export function malformed(text: Text): Refusal {
  return new Refusal(Errno.badValue, text);
}
