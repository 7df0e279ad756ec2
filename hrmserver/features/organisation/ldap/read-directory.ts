import { isIP } from 'node:net';
import { Client, FilterParser, ResultCodeError, type Entry } from 'ldapts';
import { badValue, refused, type Refusal } from '@/hrmserver/platform/refusal';
import { MAX_IMPORT_ROWS } from '@/lib/contract/imports';
import type { LdapSettings } from '@/lib/contract/ldap';

const PAGE_SIZE = 500;
const TIMEOUTS = { connectTimeout: 10_000, timeout: 60_000 };

/** Active Directory refers every search from a domain's top to these, which hold no people. */
const HOLDS_NOBODY = /\/(DC=(Domain|Forest)DnsZones|CN=Configuration),/i;

export interface Reply {
  entries: Entry[];
  /** False when the server refers to another for a part of the tree, or may have held more. */
  isWhole: boolean;
}

function checkFilter(filter: string): void {
  try {
    FilterParser.parseString(filter);
  } catch {
    throw badValue('filter', { zh: '过滤条件的写法不正确', en: 'The filter is not well formed' });
  }
}

function explain(error: unknown): Refusal {
  const { message = '', code } = error as { message?: string; code?: string | number };
  switch (error instanceof ResultCodeError ? error.code : 0) {
    case 49:
      return badValue('password', {
        zh: '目录拒绝了该绑定 DN 或密码',
        en: 'The directory refused that bind DN or password',
      });
    case 32:
      return badValue('baseDn', {
        zh: '目录中没有该基准 DN，或绑定账号无权读取',
        en: "The base DN is not in the directory, or the bind DN can't read it",
      });
    case 3:
    case 4:
    case 11:
      return refused({
        zh: '目录只返回了一部分人员，因此没有做任何更改。请在目录中放宽绑定账号的条数或时间限制',
        en: 'The directory cut its reply short, so nothing was changed. Raise its size or time limit for the bind DN',
      });
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(String(code))) {
    return badValue('caCertificate', {
      zh: `目录的证书不可信（${message}）。请核对主机名，或填写签发它的 CA 证书`,
      en: `The directory's certificate is not trusted (${message}). Check the host name, or give the CA that issued it`,
    });
  }
  const cause = message.trim() || String(code);
  return refused({ zh: `无法读取目录：${cause}`, en: `The directory could not be read: ${cause}` });
}

async function search(
  client: Client,
  { baseDn, filter, attributes }: LdapSettings,
): Promise<Reply> {
  const reply: Reply = { entries: [], isWhole: true };
  // No size limit is asked for: with one, the client takes a reply that was cut short as whole.
  const pages = client.searchPaginated(baseDn, {
    filter,
    attributes: Object.values(attributes).filter((name) => name && name !== 'dn'),
    explicitBufferAttributes: [attributes.id],
    paged: { pageSize: PAGE_SIZE },
    timeLimit: 0,
  });
  for await (const { searchEntries, searchReferences } of pages) {
    reply.entries = reply.entries.concat(searchEntries);
    // The client stops at an empty page, even if the server has more.
    reply.isWhole &&= searchEntries.length + searchReferences.length > 0;
    reply.isWhole &&= searchReferences.every((address) => HOLDS_NOBODY.test(address));
    if (reply.entries.length > MAX_IMPORT_ROWS) break;
  }
  return reply;
}

/** Every entry that the filter finds, or a refusal. A certificate is always checked. */
export async function readDirectory(settings: LdapSettings, password: string): Promise<Reply> {
  checkFilter(settings.filter);
  const { protocol, hostname } = new URL(settings.url);
  const host = hostname.replace(/^\[|\]$/g, '');
  const tls = {
    host,
    servername: isIP(host) ? undefined : host,
    ca: settings.caCertificate || undefined,
  };
  const isTlsPort = protocol === 'ldaps:';
  const client = new Client({
    url: settings.url,
    ...TIMEOUTS,
    ...(isTlsPort && { tlsOptions: tls }),
  });
  let reply: Reply;
  try {
    if (!isTlsPort && settings.startTls) await client.startTLS(tls);
    await client.bind(settings.bindDn, password);
    reply = await search(client, settings);
    // After a dropped connection the client connects again unbound, and may be shown fewer people.
    if (!client.isBound) throw new Error('the connection was lost');
  } catch (error) {
    throw explain(error);
  } finally {
    void client.unbind().catch(() => undefined);
  }
  if (reply.entries.length <= MAX_IMPORT_ROWS) return reply;
  throw refused({
    zh: `一次最多同步 ${MAX_IMPORT_ROWS} 人，请缩小基准 DN 或过滤条件`,
    en: `A sync holds at most ${MAX_IMPORT_ROWS} people; narrow the base DN or the filter`,
  });
}
