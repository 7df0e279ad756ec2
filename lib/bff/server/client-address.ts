import { BlockList, isIP, isIPv6 } from 'node:net';

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIPv6(address) ? 'ipv6' : 'ipv4';
}

/** Takes addresses, and ranges such as `10.0.0.0/8`. Throws on anything else. */
export function addressList(entries: string[]): BlockList {
  const list = new BlockList();
  for (const entry of entries) {
    const [address = '', bits] = entry.split('/');
    if (bits === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, parseInt(bits, 10), familyOf(address));
  }
  return list;
}

/**
 * Sign-in is throttled by address, so a visitor must not choose their own. Each proxy appends the
 * peer that it saw; the client is the last entry that a trusted proxy vouches for.
 */
export function clientAddress(peer: string, forwardedFor: string, trusted: BlockList): string {
  const claimed = forwardedFor.split(',').map((entry) => entry.trim());
  let client = peer;
  for (const entry of claimed.reverse()) {
    if (!isIP(client) || !trusted.check(client, familyOf(client)) || !isIP(entry)) break;
    client = entry;
  }
  return client.replace(/^::ffff:(?=\d+\.)/, '');
}
