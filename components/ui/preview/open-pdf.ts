import { getDocument, PDFWorker, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

/**
 * What pdf.js fetches when a file needs it: the character maps of Chinese fonts that are not
 * embedded, and the decoders of scans. Naming them like this makes the build serve them.
 */
class BundledData {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    const name = filename.replace(/\.\w+$/, '');
    const address =
      kind === 'cMapUrl'
        ? new URL(`../../../node_modules/pdfjs-dist/cmaps/${name}.bcmap`, import.meta.url)
        : kind === 'wasmUrl'
          ? new URL(`../../../node_modules/pdfjs-dist/wasm/${name}.wasm`, import.meta.url)
          : new URL(`../../../node_modules/pdfjs-dist/standard_fonts/${name}.pfb`, import.meta.url);
    return new Uint8Array(await (await fetch(address)).arrayBuffer());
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
