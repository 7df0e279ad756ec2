import { throughPortal } from '@/lib/common/remote-files';
import { portalSettings } from '../settings';

/** A whole string, or a whole number that has more digits than a browser keeps. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\w.+-])-?\d{16,}(?![\w.])/gs;

/** Works on the text, since parsing the whole would round the long ids that are to be kept. */
function mapStrings(
  json: string,
  change: (text: string) => string,
  changeNumber = (digits: string): string => digits,
): string {
  return json.replace(TOKEN, (token) => {
    if (!token.startsWith('"')) return changeNumber(token);
    if (!token.includes('http')) return token;
    try {
      const text = JSON.parse(token) as string;
      const changed = change(text);
      return changed === text ? token : JSON.stringify(changed);
    } catch {
      return token;
    }
  });
}

/** The server's file addresses, wherever they stand in a text, as the portal serves them. */
export function inwards(text: string): string {
  const prefixes = portalSettings().existing?.filePrefixes ?? [];
  // One inside another address's query belongs to that address.
  return prefixes.reduce(
    (changed, prefix) =>
      changed.replaceAll(prefix, (found, at: number) =>
        /[?&][\w-]+=$/.test(changed.slice(Math.max(0, at - 40), at)) ? found : throughPortal(found),
      ),
    text,
  );
}

/** The reverse, so that the server stores and mails its own addresses. */
export function outwards(text: string): string {
  const { existing, publicUrl } = portalSettings();
  return (existing?.filePrefixes ?? []).reduce(
    (changed, prefix) =>
      changed
        .replaceAll(publicUrl + throughPortal(prefix), () => prefix)
        .replaceAll(throughPortal(prefix), () => prefix),
    text,
  );
}

export function replyForBrowser(json: string): string {
  return mapStrings(json, inwards, (digits) => `"${digits}"`);
}

export function requestForServer(json: string): string {
  return mapStrings(json, outwards);
}
