import { renderAsync } from 'docx-preview';
import { zipSync } from 'fflate';
import { useEffect, useState, type ReactNode } from 'react';
import { HtmlFrame } from '../html-frame/html-frame';
import { useMessages } from '../locale';
import { LoadingState } from '../states';
import { previewMessages } from './messages';
import { NoPreview } from './no-preview';
import { unpack, type OfficeFault } from './office-zip';

/** Below a page's width, the text reflows instead. */
const STYLE = `<style>
  body { margin: 0; }
  .docx-wrapper { background: #f1f2f4; padding: 16px 0 0; }
  .docx-wrapper > section.docx { box-shadow: 0 0 0 1px #0002; margin-bottom: 16px; }
  @media (width < 820px) {
    .docx-wrapper > section.docx { width: 100% !important; min-height: 0 !important; padding: 16px !important; overflow-x: auto; }
    .docx div:has(> img), .docx img { max-width: 100%; height: auto !important; }
  }
</style>`;

/** Word's bullets are private characters of Symbol and Wingdings, which phones don't have. */
const BULLETS: Record<string, string> = {
  '\uf06c': '●',
  '\uf06e': '■',
  '\uf075': '◆',
  '\uf0a7': '▪',
  '\uf0d8': '➢',
  '\uf0fc': '✓',
};

function withPlainBullets(css: string): string {
  return css.replace(/[\uf020-\uf0ff]/g, (bullet) => BULLETS[bullet] ?? '•');
}

async function htmlOf(bytes: Uint8Array): Promise<{ html: string } | OfficeFault> {
  const parts = unpack(bytes);
  if (typeof parts === 'string') return parts;
  // It never joins the page: only its markup goes on, to a frame where nothing runs or is fetched.
  const pages = document.createElement('div');
  await renderAsync(zipSync(parts, { level: 0 }), pages, undefined, {
    useBase64URL: true,
    renderAltChunks: false,
    ignoreFonts: true,
  });
  for (const style of pages.querySelectorAll('style'))
    style.textContent = withPlainBullets(style.textContent);
  return { html: pages.innerHTML + STYLE };
}

export function WordPages({ bytes }: { bytes: Uint8Array }): ReactNode {
  const t = useMessages(previewMessages);
  const [read, setRead] = useState<{ html: string } | OfficeFault>();
  useEffect(() => void htmlOf(bytes).then(setRead, () => setRead('broken')), [bytes]);
  if (!read) return <LoadingState />;
  if (typeof read === 'string') return <NoPreview reason={t[read]} />;
  return <HtmlFrame title={t.document} content={read.html} />;
}
