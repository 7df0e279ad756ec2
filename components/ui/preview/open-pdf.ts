/// <reference types="next" />
import { getDocument, PDFWorker, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

/**
 * What pdf.js fetches when a file needs it: the character maps of Chinese fonts that are not
 * embedded, the standard fonts, and the decoders of scans. The build serves each at an address.
 */
const DATA_ADDRESSES = import.meta.glob<string>(
  ['cmaps/*.bcmap', 'standard_fonts/*.pfb', 'standard_fonts/*.ttf', 'wasm/*.wasm'],
  {
    base: '../../../node_modules/pdfjs-dist',
    query: '?url',
    import: 'default',
    eager: true,
  },
);

class BundledData {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const found = Object.entries(DATA_ADDRESSES).find(([path]) => path.endsWith(`/${filename}`));
    const response = found && (await fetch(found[1]));
    if (!response?.ok) throw new Error(`${filename} could not be loaded`);
    return new Uint8Array(await response.arrayBuffer());
  }
}

export interface OpenPdf {
  document: Promise<PDFDocumentProxy>;
  close: () => void;
}

/** Each file gets a worker of its own, so that closing one ends its work however heavy it is. */
export function openPdf(bytes: Uint8Array): OpenPdf {
  const port = new Worker(new URL('./pdf-worker.ts', import.meta.url), { type: 'module' });
  const task = getDocument({
    // pdf.js takes the bytes away from whoever gives them.
    data: bytes.slice(),
    worker: PDFWorker.create({ port }),
    BinaryDataFactory: BundledData,
    useWorkerFetch: false,
    isEvalSupported: false,
  });
  return {
    document: task.promise,
    close() {
      void task.destroy().catch(() => undefined);
      port.terminate();
    },
  };
}
