import { Extension, type Extensions } from '@tiptap/core';
import { Image } from '@tiptap/extension-image';
import { TableKit } from '@tiptap/extension-table';
import { TextAlign } from '@tiptap/extension-text-align';
import { TextStyleKit } from '@tiptap/extension-text-style';
import StarterKit from '@tiptap/starter-kit';

// Mail programs ignore style sheets, so whatever the reader must see is written on the element.
const CELL = { style: 'border:1px solid #b9bec6;padding:4px 8px;min-width:48px' };

const CellFill = Extension.create({
  name: 'cellFill',
  addGlobalAttributes: () => [
    {
      types: ['tableCell', 'tableHeader'],
      attributes: {
        fill: {
          default: null,
          parseHTML: (cell) => cell.style.backgroundColor || null,
          renderHTML: ({ fill }) => (fill ? { style: `background-color:${fill}` } : {}),
        },
      },
    },
  ],
});

/** Without the rule that turns typed Markdown into a picture from another site. */
const Picture = Image.extend({ addInputRules: () => [] }).configure({
  inline: true,
  allowBase64: true,
  HTMLAttributes: { style: 'max-width:100%;height:auto' },
  resize: {
    enabled: true,
    directions: ['bottom-right'],
    minWidth: 24,
    minHeight: 24,
    alwaysPreserveAspectRatio: true,
  },
});

export function editorExtensions(hasPictures: boolean): Extensions {
  return [
    StarterKit.configure({ link: { openOnClick: false } }),
    TextStyleKit.configure({ fontFamily: false, lineHeight: false }),
    TextAlign.configure({ types: ['heading', 'paragraph'] }),
    TableKit.configure({
      table: { HTMLAttributes: { style: 'border-collapse:collapse' } },
      tableCell: { HTMLAttributes: CELL },
      tableHeader: { HTMLAttributes: CELL },
    }),
    CellFill,
    ...(hasPictures ? [Picture] : []),
  ];
}

/** Keeps, in any reader, the blank lines and tight rows that the writer saw. */
export function forReaders(html: string): string {
  const tighten = (block: string): string =>
    block.replace(/<p(?: style="([^"]*)")?>/g, (_, style = '') => `<p style="margin:0;${style}">`);
  return html
    .replace(/<(table|li)\b.*?<\/\1>/gs, tighten)
    .replace(/(<p(?: [^>]*)?>)<\/p>/g, '$1<br></p>');
}

/** The editor would read the break that holds a blank line open as a second line. */
export function forEditor(html: string): string {
  return html.replace(/(<p(?: [^>]*)?>)<br ?\/?><\/p>/g, '$1</p>');
}
