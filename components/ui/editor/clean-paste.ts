import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import { restoreLists } from './word-lists';

const TEXT_STYLES = ['color', 'font-weight', 'font-style', 'text-decoration'];
const BLOCKS = 'p, div, ul, ol, table, h1, h2, h3, h4, h5, h6';

/** Plain ink and paper, which would hide the text from whoever reads in the dark theme. */
const INK = /^(black|windowtext|initial|rgb\(0, 0, 0\))$/;
const PAPER = /^(white|window|transparent|initial|rgb\(255, 255, 255\)|rgba\(0, 0, 0, 0\))$/;

const EMBEDDED = /^data:image\/(png|jpeg|gif|bmp);base64,/;

/** Excel gives its cells classes, and puts their look in a style sheet. */
function inlineCellStyles(page: Document): void {
  const css = [...page.querySelectorAll('style')].map((sheet) => sheet.textContent).join('');
  const rules = new Map([...css.matchAll(/\.([\w-]+)\s*\{([^{}]*)\}/g)].map((m) => [m[1], m[2]]));
  for (const cell of page.querySelectorAll<HTMLElement>('td, th')) {
    const { style } = cell;
    style.cssText = `${rules.get(cell.className) ?? ''};${style.cssText}`;
    style.backgroundColor ||= cell.getAttribute('bgcolor') ?? '';

    const holder = cell.querySelector(BLOCKS) ? undefined : page.createElement('span');
    if (!holder) continue;
    for (const name of TEXT_STYLES) holder.style.setProperty(name, style.getPropertyValue(name));
    holder.append(...cell.childNodes);
    cell.append(holder);
  }
}

/** The pasted text takes the mail's own size; colour and emphasis stay. */
function dropPageStyles(body: HTMLElement): void {
  for (const { style } of body.querySelectorAll<HTMLElement>('[style]')) {
    const { color, backgroundColor } = style;
    style.removeProperty('font-size');
    style.removeProperty('background');
    if (INK.test(color)) style.removeProperty('color');
    if (!PAPER.test(backgroundColor)) style.backgroundColor = backgroundColor;
    if (/^(justify|start)$/.test(style.textAlign)) style.removeProperty('text-align');
  }
}

/** Word's HTML points at pictures on the writer's disk, but its RTF holds their bytes, in order. */
function picturesInRtf(rtf: string): string[] {
  const found = rtf.matchAll(/\\(png|jpeg)blip[^]{0,400}?[\s}]((?:89504e47|ffd8ff)[\da-f\s]+)\}/gi);
  return [...found].map(([, type, hex = '']) => {
    const bytes = hex
      .replace(/\s/g, '')
      .replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)));
    return `data:image/${type};base64,${btoa(bytes)}`;
  });
}

/** Leaves the pictures that can travel inside the mail, and counts the rest. */
function keepOwnPictures(body: HTMLElement, rtf: string): number {
  const onDisk = body.querySelectorAll('img[src^="file:"]');
  const recovered = onDisk.length > 0 ? picturesInRtf(rtf) : [];
  if (recovered.length === onDisk.length) {
    onDisk.forEach((picture, at) => picture.setAttribute('src', recovered[at] ?? ''));
  }
  let dropped = 0;
  for (const picture of body.querySelectorAll('img')) {
    const source = picture.getAttribute('src')?.replace(location.origin, '') ?? '';
    if (EMBEDDED.test(source) || source.startsWith(`${PORTAL_API_PREFIX}/storage/file/`)) {
      picture.setAttribute('src', source);
    } else {
      picture.remove();
      dropped += 1;
    }
  }
  return dropped;
}

/** Makes what Word, Excel or a web page put on the clipboard fit for the editor. */
export function cleanPaste(html: string, rtf: string): { html: string; droppedPictures: number } {
  if (html.includes('data-pm-slice')) return { html, droppedPictures: 0 };
  const page = new DOMParser().parseFromString(html, 'text/html');
  // First, since reading a style through the DOM forgets Word's own properties.
  restoreLists(page.body);
  inlineCellStyles(page);
  dropPageStyles(page.body);
  for (const unused of page.querySelectorAll('style, colgroup, col')) unused.remove();
  const droppedPictures = keepOwnPictures(page.body, rtf);
  return { html: page.body.innerHTML, droppedPictures };
}

/** Excel and Word also offer a picture of what was copied, which nobody wants in its place. */
export function hasTextOrTable(html: string): boolean {
  const { body } = new DOMParser().parseFromString(html, 'text/html');
  return body.textContent.trim() !== '' || body.querySelector('table') !== null;
}
