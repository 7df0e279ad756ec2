import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useMessages } from '../locale';
import { LoadingState } from '../states';
import { BORDER } from '../theme';
import { previewMessages } from './messages';
import { NoPreview } from './no-preview';
import { openPdf } from './open-pdf';

const MOST_PAGES = 500;
const MOST_PIXELS = 8_000_000;

/** Wide enough to be read when a phone is zoomed in. */
const LEAST_WIDTH = 1200;

const A4 = { width: 210, height: 297 };

/** For a screen that puts things on the pages. */
interface Marking {
  /** Known beforehand, so that nothing moves as pages are drawn. */
  sizes?: { width: number; height: number }[];
  /** Laid over the page with this number, from 1. */
  overlay?: (number: number) => ReactNode;
}

const SHEET = {
  position: 'relative',
  flex: 'none',
  width: '100%',
  maxWidth: 900,
  mx: 'auto',
  border: BORDER,
  bgcolor: '#fff',
};

async function draw(
  pdf: PDFDocumentProxy,
  number: number,
  sheet: HTMLElement,
  signal: AbortSignal,
): Promise<void> {
  const page = await pdf.getPage(number);
  const { width, height } = page.getViewport({ scale: 1 });
  const wanted = Math.max(sheet.clientWidth * devicePixelRatio, LEAST_WIDTH) / width;
  const viewport = page.getViewport({
    scale: Math.min(wanted, Math.sqrt(MOST_PIXELS / (width * height))),
  });
  const canvas = Object.assign(document.createElement('canvas'), {
    width: viewport.width,
    height: viewport.height,
  });
  await page.render({ canvas, viewport }).promise;
  // A canvas's own content is what a screen reader gets.
  const { items } = await page.getTextContent();
  canvas.textContent = items.map((item) => ('str' in item ? item.str : '')).join(' ');
  if (signal.aborted) return;
  sheet.style.aspectRatio = `${width} / ${height}`;
  sheet.replaceChildren(canvas);
}

/** Holds a picture only while it is in view, so that a long file costs no more than a short one. */
function Page(props: { pdf: PDFDocumentProxy; number: number } & Marking): ReactNode {
  const { pdf, number } = props;
  const { width, height } = props.sizes?.[number - 1] ?? A4;
  const t = useMessages(previewMessages);
  const ref = useRef<HTMLDivElement>(null);
  const [isBroken, setBroken] = useState(false);
  useEffect(() => {
    const sheet = ref.current;
    if (!sheet) return;
    let drawing = new AbortController();
    const observer = new IntersectionObserver(
      (entries) => {
        drawing.abort();
        const { signal } = (drawing = new AbortController());
        if (!entries.at(-1)?.isIntersecting) sheet.replaceChildren();
        else draw(pdf, number, sheet, signal).catch(() => setBroken(!signal.aborted));
      },
      { root: sheet.parentElement?.parentElement, rootMargin: '100% 0px' },
    );
    observer.observe(sheet);
    return () => {
      drawing.abort();
      observer.disconnect();
    };
  }, [pdf, number]);

  if (isBroken) return <NoPreview reason={t.broken} />;
  return (
    <Box role="group" aria-label={t.page(number, pdf.numPages)} sx={SHEET}>
      <Box
        ref={ref}
        sx={{ '& canvas': { display: 'block', width: '100%' } }}
        style={{ aspectRatio: `${width} / ${height}` }}
      />
      {props.overlay?.(number)}
    </Box>
  );
}

/** Its parent is what scrolls. */
export function PdfPages({ bytes, ...marking }: { bytes: Uint8Array } & Marking): ReactNode {
  const t = useMessages(previewMessages);
  const [opened, setOpened] = useState<PDFDocumentProxy | 'locked' | 'broken'>();
  useEffect(() => {
    const { document, close } = openPdf(bytes);
    let isWanted = true;
    void document
      .catch(
        ({ name }: Error) =>
          (name === 'PasswordException' ? 'locked' : 'broken') as 'locked' | 'broken',
      )
      .then((result) => isWanted && setOpened(result));
    return () => {
      isWanted = false;
      close();
    };
  }, [bytes]);

  if (!opened) return <LoadingState />;
  if (typeof opened === 'string') return <NoPreview reason={t[opened]} />;
  return (
    <>
      {Array.from({ length: Math.min(opened.numPages, MOST_PAGES) }, (_, at) => (
        <Page key={at} pdf={opened} number={at + 1} {...marking} />
      ))}
      {opened.numPages > MOST_PAGES && (
        <Typography color="textSecondary">{t.morePages(MOST_PAGES)}</Typography>
      )}
    </>
  );
}
