import { create as contentDisposition } from 'content-disposition';
import type * as z from 'zod';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { blocksOf } from '@/hrmserver/platform/pdf/blocks';
import { MOST_COMPOSED_PAGES, workOnPdf } from '@/hrmserver/platform/pdf/pdf';
import { withThousands } from '@/lib/common/decimals';
import { escapeHtml } from '@/lib/common/escape-html';
import { sumOf } from '@/lib/common/money';
import type { payslip } from '@/lib/contract/pay-slips';
import { LINE_TYPE_NAMES, LINE_TYPES, RUN_KIND_NAMES, TOTAL_NAMES } from '@/lib/contract/pay-words';

type Payslip = z.output<typeof payslip>;

const WORDS = {
  zh: {
    slip: '工资条',
    colon: '：',
    next: '；',
    draft: '（未锁定）',
    paid: '发放日期',
    account: '收款账户',
    working: '计算过程',
  },
  en: {
    slip: 'Payslip',
    colon: ': ',
    next: '; ',
    draft: ' (not locked)',
    paid: 'Paid on',
    account: 'Into',
    working: 'How it was worked out',
  },
};

const row = (tag: 'td' | 'th', name: string, amount: string): string =>
  `<tr><${tag}>${escapeHtml(name)}</${tag}><${tag} style="text-align: right">${amount && withThousands(amount)}</${tag}></tr>`;

function htmlOf(slip: Payslip, locale: 'zh' | 'en', title: string): string {
  const t = WORDS[locale];
  const groups = LINE_TYPES.map((type) => ({
    type,
    lines: slip.lines.filter((line) => line.type === type),
  })).filter(({ lines }) => lines.length > 0);
  const rows = groups.flatMap(({ type, lines }) => [
    row(
      'th',
      LINE_TYPE_NAMES[type][locale],
      type === 'figure' ? '' : sumOf(lines.map(({ amount }) => amount)),
    ),
    ...lines.map(({ name, amount }) => row('td', name, amount)),
    ...(type === 'deduction' ? [row('th', TOTAL_NAMES.net[locale], slip.net)] : []),
  ]);
  const working = groups.flatMap(({ type, lines }) => [
    `<h3>${LINE_TYPE_NAMES[type][locale]}</h3>`,
    ...lines.map(({ name, amount, steps }) => {
      const text = steps
        .map(({ label, value }) => escapeHtml(`${label}${t.colon}${value}`))
        .join(t.next);
      return `<p><b>${escapeHtml(name)} ${withThousands(amount)}</b><br><span style="font-size: 9pt">${text}</span></p>`;
    }),
  ]);
  const facts = [
    [slip.name, slip.staffNo, slip.deptName, RUN_KIND_NAMES[slip.kind][locale]],
    [`${t.paid} ${slip.payDate}`, slip.account && `${t.account} ${slip.account}`],
  ].map((parts) => `<p>${escapeHtml(parts.filter(Boolean).join(' · '))}</p>`);
  return [
    `<h1>${escapeHtml(title)}</h1><p>${escapeHtml(slip.entityName)}</p>`,
    ...facts,
    `<table>${rows.join('')}</table><h2>${t.working}</h2>`,
    ...working,
  ].join('');
}

/** Made when it is asked for, and never stored. */
export async function slipPdf({ locale, clock }: SignedIn, slip: Payslip): Promise<Response> {
  const title = `${WORDS[locale].slip} ${slip.month}${slip.isDraft ? WORDS[locale].draft : ''}`;
  const { bytes } = await workOnPdf('id', 'compose', {
    blocks: blocksOf(htmlOf(slip, locale, title)),
    title,
    footer: `${slip.name} ${slip.month}`,
    time: clock.now(),
    mostPages: MOST_COMPOSED_PAGES,
    locale,
  });
  return new Response(new Uint8Array(bytes), {
    headers: {
      'Content-Type': 'application/pdf',
      'Content-Disposition': contentDisposition(`${title} ${slip.name}.pdf`),
      'Cache-Control': 'no-store',
    },
  });
}
