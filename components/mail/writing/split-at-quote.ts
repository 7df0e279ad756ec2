import type { Draft } from './drafts/draft';

const EDITABLE_BLOCK = 'p, h1, h2, h3, h4, h5, h6, ul, ol, pre, hr, blockquote, table';

/** What the editor never writes, and would not give back as it was. */
const FOREIGN = [
  'div, font, center',
  'blockquote[style], blockquote[type], blockquote[cite]',
  'table:not([style^="border-collapse"])',
].join();

/** Divides a sent mail where the editor's own kind of markup ends. */
export function splitAtQuote(content: string): Pick<Draft, 'body' | 'quote'> {
  const nodes = [...new DOMParser().parseFromString(content, 'text/html').body.childNodes];
  const isBeyondEditor = (node: Node): boolean =>
    node instanceof Element &&
    (!node.matches(EDITABLE_BLOCK) || node.matches(FOREIGN) || !!node.querySelector(FOREIGN));
  const htmlOf = (part: ChildNode[]): string => {
    // Made in the parsed document, which is inert, so that no picture starts to load.
    const holder = part[0]?.ownerDocument?.createElement('div');
    holder?.append(...part);
    return holder?.innerHTML ?? '';
  };
  const at = nodes.findIndex(isBeyondEditor);
  if (at === -1) return { body: content, quote: '' };
  return { body: htmlOf(nodes.slice(0, at)), quote: htmlOf(nodes.slice(at)) };
}
