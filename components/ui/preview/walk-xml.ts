import { Parser } from 'htmlparser2';

const PIECE = 256 * 1024;

export interface XmlVisitor {
  /** Names come without their prefix. `open` are the elements around this one, outermost first. */
  element?: (name: string, attributes: Record<string, string>, open: string[]) => void;
  text?: (text: string, open: string[]) => void;
}

/** Builds no tree, so a sheet of a million cells takes little memory. A missing part is empty. */
export function walkXml(bytes: Uint8Array | undefined, visitor: XmlVisitor): void {
  if (!bytes) return;
  const open: string[] = [];
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = tag.slice(tag.indexOf(':') + 1);
        visitor.element?.(name, attributes, open);
        open.push(name);
      },
      ontext: (text) => visitor.text?.(text, open),
      onclosetag: () => void open.pop(),
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for (let at = 0; at < bytes.length; at += PIECE) {
    parser.write(decoder.decode(bytes.subarray(at, at + PIECE), { stream: true }));
  }
  parser.end();
}
