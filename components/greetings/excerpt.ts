const EXCERPT_LENGTH = 20;

const CHARACTERS: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  '#39': "'",
  nbsp: ' ',
};

/** For showing as text, never as HTML. It runs on the server too, where there is no parser. */
export function plainText(html: string): string {
  return html
    .replace(/<\/(p|div|li|h\d|tr)>|<br\s*\/?>(?!<\/p>)/gi, '\n')
    .replace(/<[^>]*>/g, '')
    .replace(/&(#?\w+);/g, (entity, name: string) => CHARACTERS[name] ?? entity)
    .trim();
}

export function excerptOf(text: string): string {
  const characters = [...text.replace(/\s+/g, ' ')];
  return (
    characters.slice(0, EXCERPT_LENGTH).join('') + (characters.length > EXCERPT_LENGTH ? '…' : '')
  );
}
