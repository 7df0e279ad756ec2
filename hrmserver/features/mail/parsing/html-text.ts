import { compile } from 'html-to-text';
import { escapeHtml } from '@/lib/common/escape-html';

const asWritten = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({
  selector,
  options: { uppercase: false },
}));
const common = [
  ...asWritten,
  { selector: 'img', format: 'skip' },
  { selector: 'tr', format: 'block' },
  ...['td', 'th'].map((selector) => ({
    selector,
    format: 'inlineSurround',
    options: { suffix: ' ' },
  })),
];

/** The words that a reader sees, for previews and search. Give it sanitised HTML. */
export const visibleText = compile({
  wordwrap: false,
  selectors: [
    ...common,
    { selector: 'a', options: { ignoreHref: true } },
    { selector: 'blockquote', format: 'block' },
    { selector: 'hr', format: 'skip' },
  ],
});

/** The plain alternative of a mail that we send, with its links spelled out. */
export const plainAlternative = compile({
  wordwrap: false,
  selectors: [...common, { selector: 'a', options: { hideLinkHrefIfSameAsText: true } }],
});

/** Ends before Chinese text and closing punctuation, which often follow with no space. */
const WEB_ADDRESS = /(https?:\/\/[\w\-.~:/?#@!$&*+,;=%]*[\w/#=])/;

/** Plain text as HTML that keeps its lines and indents, with its web addresses as links. */
export function textAsHtml(text: string): string {
  const pieces = text.split(WEB_ADDRESS).map((piece, at) => {
    const escaped = escapeHtml(piece);
    return at % 2 === 1 ? `<a href="${escaped}">${escaped}</a>` : escaped;
  });
  return `<div style="white-space:pre-wrap">${pieces.join('')}</div>`;
}

const PREVIEW_LENGTH = 120;

/** The first words of a text, on one line. */
export function previewOf(text: string): string {
  const words = text
    .trimStart()
    .slice(0, 10 * PREVIEW_LENGTH)
    .replace(/\s+/g, ' ');
  return words
    .slice(0, PREVIEW_LENGTH)
    .replace(/\p{Surrogate}/gu, '')
    .trim();
}
