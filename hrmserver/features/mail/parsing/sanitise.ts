import sanitizeHtml from 'sanitize-html';

const TAGS = [
  ...sanitizeHtml.defaults.allowedTags,
  ...['img', 'font', 'center', 'big', 'strike', 'del', 'ins', 'tt', 'details', 'summary'],
];

/** The old layout attributes, which mail still relies on. */
const LAYOUT = `style class id dir lang title align valign width height bgcolor color face size
  border cellpadding cellspacing colspan rowspan span nowrap start type hspace vspace`.split(/\s+/);

/** Marks the quote in a reply with the id of the message that it answers. */
export const ANSWERS_ATTRIBUTE = 'data-hrm-answers';

const PICTURE_SOURCE = /^(https?:\/\/|data:image\/(png|jpe?g|gif|webp|bmp);base64,)/i;
const LINK_TARGET = /^(https?:\/\/|mailto:|tel:)/i;

/** Real mail nests tables some dozens deep. Past this, tags are dropped and their text kept. */
const DEEPEST_NESTING = 200;

interface Options {
  /** Style sheets would restyle a mail that quotes this one, so only a whole mail keeps them. */
  keepStyleSheets: boolean;
  /** The address for a picture that is neither remote nor embedded; none drops its source. */
  resolvePicture(source: string): string | undefined;
}

/**
 * Leaves nothing that runs, submits, frames, or points into this app by a relative address. Remote
 * pictures stay: the frame that shows the mail decides whether they load.
 */
export function sanitise(html: string, { keepStyleSheets, resolvePicture }: Options): string {
  const clean = sanitizeHtml(html, {
    allowedTags: keepStyleSheets ? [...TAGS, 'style'] : TAGS,
    allowVulnerableTags: keepStyleSheets,
    nonTextTags: ['script', 'style', 'textarea', 'option', 'title', 'xml', 'xmp', 'noembed'],
    allowedAttributes: { '*': LAYOUT, a: ['href', 'target', 'rel'], img: ['src', 'alt'] },
    allowedSchemes: ['http', 'https', 'mailto', 'tel'],
    allowedSchemesByTag: { img: ['http', 'https', 'data', 'cid'] },
    parseStyleAttributes: false,
    nestingLimit: DEEPEST_NESTING,
    transformTags: {
      body: (_, attribs) => ({ tagName: attribs.style ? 'div' : 'body', attribs }),
      a: (tagName, { href = '', ...attribs }) => ({
        tagName,
        attribs: LINK_TARGET.test(href.trim())
          ? { ...attribs, href: href.trim(), target: '_blank', rel: 'noopener noreferrer' }
          : attribs,
      }),
      img: (tagName, { src = '', ...attribs }) => {
        const source = PICTURE_SOURCE.test(src.trim()) ? src.trim() : resolvePicture(src.trim());
        return { tagName, attribs: source ? { ...attribs, src: source } : attribs };
      },
    },
  });
  return clean.replace(/(<style[^>]*>)([^]*?)<\/style>/g, (_, open: string, css: string) => {
    const sheet = css.replace(/<!--|-->|@import[^;]*;?/gi, ' ');
    // The parser passes a sheet through as it is, and no honest one has markup in it.
    return sheet.includes('<') ? '' : `${open}${sheet}</style>`;
  });
}
