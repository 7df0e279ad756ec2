/** Writing, reading, stamping and signing PDFs, each in a process of its own. */
import type { Locale, Text } from '@/lib/common/locale';
import type { Mark, Size } from '@/lib/common/page-marks';
import { runApart } from '../apart';
import { badValue } from '../refusal';
import type { Block, PlaceName } from './blocks';

export const MOST_PAGES = 500;
export const MOST_COMPOSED_PAGES = 100;

/** A PKCS #12 file. */
export interface Certificate {
  bytes: Uint8Array;
  password: string;
}

export interface Stamping {
  bytes: Uint8Array;
  /** A PNG. */
  picture: Uint8Array;
  marks: Mark[];
  signature?: { certificate: Certificate; reason: string; time: Date };
}

/** Where room was left, in points from its page's top left. */
export interface Place extends Size {
  name: PlaceName;
  page: number;
  left: number;
  top: number;
}

export type Stroke = [x: number, y: number][];

export interface Composed {
  bytes: Uint8Array;
  pages: Size[];
  places: Place[];
  /** The characters that the font lacks, which show as empty boxes. */
  missing: string[];
}

export interface Tasks {
  compose(asked: {
    blocks: Block[];
    title: string;
    /** Stands before each page's number. */
    footer: string;
    time: Date;
    mostPages: number;
    /** A composed file that these pages are added to. */
    after?: Uint8Array;
    /** Of the page numbers; Chinese by default. */
    locale?: Locale;
  }): Promise<Composed>;
  /** Fills places of a composed file. Strokes are scaled to fit. */
  inscribe(asked: {
    bytes: Uint8Array;
    entries: { place: Place; written: string | Stroke[] }[];
  }): Promise<Uint8Array>;
  inspect(asked: {
    bytes: Uint8Array;
    mostPages: number;
  }): Promise<{ pages: Size[]; isSigned: boolean }>;
  stamp(asked: Stamping): Promise<Uint8Array>;
  readCertificate(asked: Certificate): Promise<Uint8Array>;
}

const FAULTS = {
  notPdf: { zh: '这不是 PDF 文件，请先另存为 PDF', en: 'That is not a PDF; save it as one first' },
  encrypted: {
    zh: '这个 PDF 已加密或限制了编辑，请去掉密码后再上传',
    en: 'That PDF is encrypted or restricted; remove its password first',
  },
  broken: {
    zh: '这个 PDF 已损坏或不完整，请重新导出',
    en: 'That PDF is damaged or incomplete; export it again',
  },
  long: { zh: `PDF 不能超过 ${MOST_PAGES} 页`, en: `A PDF can have ${MOST_PAGES} pages at most` },
  wordy: {
    zh: `生成的文件不能超过 ${MOST_COMPOSED_PAGES} 页`,
    en: `A document that is made here can have ${MOST_COMPOSED_PAGES} pages at most`,
  },
  effort: {
    zh: '这个文件过于复杂，无法在限定的时间和内存内处理',
    en: 'That file takes more time or memory than is allowed',
  },
  certificate: {
    zh: '无法打开证书：密码不对，或不是 .p12 / .pfx 文件',
    en: 'The certificate did not open: the password is wrong, or it is not a .p12 or .pfx file',
  },
  key: {
    zh: '证书文件须含有 RSA 私钥和对应的证书；不支持 SM2 和 ECC',
    en: 'It must hold an RSA private key and its certificate; SM2 and ECC are not supported',
  },
} satisfies Record<string, Text>;

export type Fault = keyof typeof FAULTS;

/** `field` is blamed for a file that cannot be used. */
export async function workOnPdf<Name extends keyof Tasks>(
  field: string,
  task: Name,
  asked: Parameters<Tasks[Name]>[0],
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const outcome = await runApart<{ result: Awaited<ReturnType<Tasks[Name]>>; fault?: Fault }>({
    script: 'hrmserver/platform/pdf/worker.mjs',
    limits: { heapMegabytes: 1024, seconds: 45 },
    message: { task, asked },
  });
  if (!outcome || outcome.fault) throw badValue(field, FAULTS[outcome?.fault ?? 'effort']);
  return outcome.result;
}
