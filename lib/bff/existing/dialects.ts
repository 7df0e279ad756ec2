/** Where a server built on RuoYi or Yudao has other names than ours. Requests carry both. */
import { formatTime } from '@/lib/common/company-time';
import { portalSettings } from '../settings';
import { isRecord, parseObject } from '../small-body';

type Fields = Record<string, unknown>;

export interface Dialect {
  paths: RegExp;
  /** Their names for our query's parameters. */
  parameters?: Record<string, string>;
  /** These two give the fields to add to a request's body, and to each record of a reply. */
  sent?: (body: Fields) => Fields;
  read?: (record: Fields) => Fields;
}

const YUDAO_PAGING = { page: 'pageNo', limit: 'pageSize' };

/** Yudao writes a time as milliseconds. */
function asTime(value: unknown): unknown {
  const date = typeof value === 'number' && new Date(value);
  return date && date.getTime() > 0 ? formatTime(date, portalSettings().timeZone) : value;
}

/** The form takes a robot's whole webhook address, and such a server only the token in it. */
function robotToken(typed: unknown): unknown {
  return /^https?:\S*[?&](?:key|access_token)=([^&#\s]+)/.exec(String(typed).trim())?.[1] ?? typed;
}

const roleKey = (role: unknown): unknown => (isRecord(role) ? role.roleKey : role);

const DIALECTS: Dialect[] = [
  {
    paths: /^\/sysUser$/,
    read: ({ roleList }) => (Array.isArray(roleList) ? { roleList: roleList.map(roleKey) } : {}),
  },
  {
    paths: /^\/sysDictData\b/,
    read: ({ id, dictCode }) => ({ id: id ?? dictCode, dictCode: dictCode ?? id }),
  },
  {
    paths: /^\/sysConf\b/,
    sent: ({ id }) => ({ configId: id }),
    read: ({ id, configId }) => ({ id: id ?? configId }),
  },
  {
    paths: /^\/noticeGroup\//,
    parameters: YUDAO_PAGING,
    sent: ({ wxToken }) => ({ wxToken: robotToken(wxToken) }),
    read: ({ createTime }) => ({ createTime: asTime(createTime) }),
  },
  {
    paths: /^\/tpMenu\//,
    parameters: YUDAO_PAGING,
    read: ({ time, createTime }) => ({ time: asTime(time ?? createTime) }),
  },
];

export function dialectOf(path: string): Dialect | undefined {
  return DIALECTS.find(({ paths }) => paths.test(path));
}

export function queryIn(dialect: Dialect | undefined, search: string): string {
  const query = new URLSearchParams(search);
  const added = Object.entries(dialect?.parameters ?? {})
    .filter(([ours, theirs]) => query.has(ours) && !query.has(theirs))
    .map(([ours, theirs]) => `&${theirs}=${encodeURIComponent(query.get(ours) ?? '')}`);
  return search + added.join('');
}

export function bodyIn(dialect: Dialect | undefined, json: string): string {
  const sent = dialect?.sent;
  const body = sent && parseObject(json);
  return sent && body ? JSON.stringify({ ...body, ...sent(body) }) : json;
}

/** The reply's long numbers must be text by now, or parsing would round them. */
export function replyFrom(dialect: Dialect | undefined, json: string): string {
  const read = dialect?.read;
  const envelope = read && parseObject(json);
  if (!read || !envelope) return json;
  const { data } = envelope;
  const records = [isRecord(data) ? (data.list ?? data) : data].flat().filter(isRecord);
  for (const record of records) Object.assign(record, read(record));
  return JSON.stringify(envelope);
}
