const LIST_STYLE = /mso-list:\s*(l\d+)\s+level(\d+)/i;
const MARKER = 'span[style*="mso-list:Ignore" i], span[style*="mso-list: Ignore" i]';

/** `1.`, `(a)`, `iv)`, `一、` or `①`. A bullet is one sign alone, which may be a letter. */
const COUNTED = /^\d|^[(（]?[a-z\p{Script=Han}\d]+[.)）、．]|^[①-⑳]/iu;

interface OpenList {
  element: HTMLElement;
  name: string;
  level: number;
}

function startList(paragraph: Element, marker: string): HTMLElement {
  const list = paragraph.ownerDocument.createElement(COUNTED.test(marker) ? 'ol' : 'ul');
  const first = /^\D?(\d+)\D?$/.exec(marker)?.[1];
  if (first) list.setAttribute('start', first);
  return list;
}

/** Word and WPS copy a list as paragraphs, each with its number or bullet typed in front. */
export function restoreLists(body: HTMLElement): void {
  let open: OpenList[] = [];
  for (const paragraph of body.querySelectorAll('p[style*="mso-list"]')) {
    const [, name, depth] = LIST_STYLE.exec(paragraph.getAttribute('style') ?? '') ?? [];
    if (!name) continue;
    const level = Number(depth);
    const marker = paragraph.querySelector(MARKER);
    marker?.remove();

    if (paragraph.previousElementSibling !== open[0]?.element) open = [];
    open = open.filter(
      (list) => list.level < level || (list.level === level && list.name === name),
    );
    if (open.at(-1)?.level !== level) {
      const element = startList(paragraph, marker?.textContent.trim() ?? '');
      const parentItem = open.at(-1)?.element.lastElementChild;
      if (parentItem) parentItem.append(element);
      else paragraph.before(element);
      open.push({ element, name, level });
    }
    const item = body.ownerDocument.createElement('li');
    open.at(-1)?.element.append(item);
    item.append(paragraph);
  }
}
