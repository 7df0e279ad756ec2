export const MAX_RECIPIENTS = 500;

const LOCAL_PART = /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*$/;
const DOMAIN_LABEL = /^[\p{L}\p{N}_]([\p{L}\p{N}_-]*[\p{L}\p{N}])?$/u;

/** Intranet domains without a dot and Chinese domain names count; quoted local parts do not. */
export function isMailAddress(text: string): boolean {
  const [local, domain, ...rest] = text.split('@');
  if (!local || !domain || rest.length > 0 || text.length > 254) return false;
  return LOCAL_PART.test(local) && domain.split('.').every((label) => DOMAIN_LABEL.test(label));
}

/** Marks of width and direction, which come along with text copied from chats and pages. */
const UNSEEN = /\p{Cf}/gu;

/** A quoted name, which may hold separators, or else a run of anything but separators. */
const ENTRY = /(?:"[^"\r\n]*"|[^;；,，、\r\n\t])+/g;

/**
 * Splits recipients as people type or paste them: either semicolon, commas, or one to a line.
 * `Name <a@b>` gives the address. Repeats are dropped; what is not an address is kept as typed,
 * so that the caller can point at it.
 */
export function splitAddresses(text: string): string[] {
  const entries = text.replace(UNSEEN, '').match(ENTRY) ?? [];
  const addresses = entries.map((entry) => (/<([^<>]*)>$/.exec(entry.trim())?.[1] ?? entry).trim());
  return mergeAddresses(addresses.filter(Boolean));
}

/** Each address once, whatever its case, as it was first written. */
export function mergeAddresses(...lists: (readonly string[])[]): string[] {
  const found = new Map<string, string>();
  for (const address of lists.flat()) {
    if (!found.has(address.toLowerCase())) found.set(address.toLowerCase(), address);
  }
  return [...found.values()];
}

const COLUMN_HEADING = /^(.{0,4}(邮箱|邮件)(地址)?|e-?mail( address)?)$/i;

/**
 * Also reads cells copied from a spreadsheet: a heading is dropped, and so are the names beside
 * the addresses. A row without an address is kept, so that nobody is left out unnoticed.
 */
export function splitPastedAddresses(text: string): string[] {
  const rows = text
    // Excel quotes a cell that has several lines.
    .replace(/(?<=^|[\t\n])"([^"]*\n[^"]*)"/g, (_, cell: string) => cell.replace(/\r?\n/g, ';'))
    .replaceAll('＠', '@')
    .split(/[\r\n]+/)
    .map((row) => row.split('\t').map((cell) => cell.trim()));
  if (rows.length > 1 && rows[0]?.some((cell) => COLUMN_HEADING.test(cell))) rows.shift();
  const entries = rows.flatMap((cells) => {
    const addresses = cells.filter((cell) => cell.includes('@'));
    return splitAddresses(addresses.length > 0 ? addresses.join(';') : cells.join(' '));
  });
  return mergeAddresses(
    entries.flatMap((entry) => {
      const words = entry.replace(/^mailto:/i, '').split(/\s+/);
      return words.every(isMailAddress) ? words : entry;
    }),
  );
}
