import type { Text } from '@/lib/common/locale';

export interface Invoice {
  invoiceCode: string;
  invoiceNo: string;
}

/** As typed or copied: in full-width digits, in groups, or after "No." */
export function plainDigits(typed: string): string {
  return typed.normalize('NFKC').replace(/^\s*No[.:]?|[\s\p{Pd}\p{Cf}]/giu, '');
}

/** A fully digital invoice has 20 digits. An older one has 8, which are unique only with its code. */
export function faultOfInvoice({
  invoiceCode,
  invoiceNo,
}: Invoice): [keyof Invoice, Text] | undefined {
  if (/^\d{8}$/.test(invoiceNo)) {
    if (/^(\d{10}|\d{12})$/.test(invoiceCode)) return undefined;
    return [
      'invoiceCode',
      {
        zh: '8 位发票号码须有 10 或 12 位发票代码',
        en: 'An 8-digit number needs its code of 10 or 12 digits',
      },
    ];
  }
  if (!/^\d{20}$/.test(invoiceNo))
    return [
      'invoiceNo',
      { zh: '发票号码应为 20 位或 8 位数字', en: 'An invoice number has 20 or 8 digits' },
    ];
  if (invoiceCode === '') return undefined;
  return [
    'invoiceCode',
    {
      zh: '20 位的发票号码没有发票代码；请勿填写校验码',
      en: 'A 20-digit number has no code; the check code is not the number',
    },
  ];
}

/** With nothing between them, so that a code and number typed as one are the same invoice. */
export const keyOfInvoice = ({ invoiceCode, invoiceNo }: Invoice): string | null =>
  invoiceNo ? invoiceCode + invoiceNo : null;
