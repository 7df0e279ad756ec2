import type { Entry } from 'ldapts';
import type { LdapSettings } from '@/lib/contract/ldap';
import type { Source } from '../import/plan';

/** A person of the directory, in the shape of an import's row. */
export interface Found extends Source {
  dn: string;
  /** '' if the directory gave none. */
  entryId: string;
}

/** The parts of a DN, nearest first, with their escapes undone (RFC 4514). */
function partsOf(dn: string): { type: string; value: string }[] {
  return (dn.match(/(?:\\.|[^,\\])+/gs) ?? []).map((part) => {
    const at = part.indexOf('=');
    const value = part
      .slice(at + 1)
      .trim()
      .replace(
        /(?:\\[\da-f]{2})+|\\(.)/gis,
        (hex, plain?: string) => plain ?? Buffer.from(hex.replaceAll('\\', ''), 'hex').toString(),
      );
    return { type: part.slice(0, at).trim().toLowerCase(), value };
  });
}

function plainDn(dn: string): string {
  return JSON.stringify(partsOf(dn)).toLowerCase();
}

/** Attribute names have no case. Of several values, the first counts. */
function valueOf(entry: Entry, attribute: string): string | Buffer {
  const name = Object.keys(entry).find((key) => key.toLowerCase() === attribute.toLowerCase());
  return [entry[name ?? ''] ?? ''].flat()[0] ?? '';
}

function textOf(entry: Entry, attribute: string): string {
  return String(valueOf(entry, attribute)).replaceAll('\0', '').trim();
}

function departmentOf(entry: Entry, { attributes, baseDn, topDepartment }: LdapSettings): string {
  if (!attributes.department) return '';
  const units = partsOf(entry.dn)
    .slice(1, -partsOf(baseDn).length)
    .flatMap(({ type, value }) => (type === 'ou' ? [value.replace(/[/／\\>＞]/g, '-')] : []));
  const names =
    attributes.department === 'dn' ? units.reverse() : [textOf(entry, attributes.department)];
  return [topDepartment, ...names].filter(Boolean).join('/');
}

export function peopleIn(entries: Entry[], settings: LdapSettings): Found[] {
  const { attributes } = settings;
  const loginAt = new Map(
    entries.map((entry) => [plainDn(entry.dn), textOf(entry, attributes.loginName)]),
  );
  return entries.map((entry, at) => {
    const read = (field: keyof typeof attributes): string => textOf(entry, attributes[field]);
    const [manager, managerLogin] = [read('manager'), loginAt.get(plainDn(read('manager')))];
    const cells = {
      loginName: read('loginName'),
      name: read('name'),
      email: read('email'),
      mobile: read('mobile'),
      staffNo: read('staffNo'),
      postId: read('post'),
      deptId: departmentOf(entry, settings),
      // In brackets it can only be a login name, never someone's staff number.
      managerId: managerLogin ? `(${managerLogin})` : manager,
    };
    return {
      number: at + 1,
      dn: entry.dn,
      entryId: Buffer.from(valueOf(entry, attributes.id)).toString('hex'),
      cells: Object.fromEntries(Object.entries(cells).filter(([, text]) => text !== '')),
    };
  });
}
