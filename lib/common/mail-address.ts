const LOCAL_PART = /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*$/;
const DOMAIN_LABEL = /^[\p{L}\p{N}_]([\p{L}\p{N}_-]*[\p{L}\p{N}])?$/u;

/** Intranet domains without a dot and Chinese domain names count; quoted local parts do not. */
export function isMailAddress(text: string): boolean {
  const [local, domain, ...rest] = text.split('@');
  if (!local || !domain || rest.length > 0 || text.length > 254) return false;
  return LOCAL_PART.test(local) && domain.split('.').every((label) => DOMAIN_LABEL.test(label));
}

/** A quoted name, which may hold separators, or else a run of anything but separators. */
const ENTRY = /(?:"[^"\r\n]*"|[^;；,，、\r\n\t])+/g;

/**
 * Splits recipients as people type or paste them: either semicolon, commas, or one to a line.
 * `Name <a@b>` gives the address. Repeats are dropped; what is not an address is kept as typed,
 * so that the caller can point at it.
 */
export function splitAddresses(text: string): string[] {
  const found = new Map<string, string>();
  for (const entry of text.match(ENTRY) ?? []) {
    const address = (/<([^<>]*)>$/.exec(entry.trim())?.[1] ?? entry).trim();
    if (address && !found.has(address.toLowerCase())) found.set(address.toLowerCase(), address);
  }
  return [...found.values()];
}
