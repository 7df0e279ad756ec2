import type { ReactNode } from 'react';
import type { Column } from '@/components/ui/list/types';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_STATUS_NAMES,
  CONTRACT_TERM_LABELS,
  isTerm,
  OPEN_ENDED,
  type ContractStatus,
} from '@/lib/contract/contract-words';
import {
  CONTRACT_FORM_PATH,
  getContract,
  listContracts,
  listOwnContracts,
  listUncovered,
  type contractDetail,
  type contractRow,
} from '@/lib/contract/contracts';
import { contractMessages } from './messages';

export type Row = Read<typeof contractRow>;
export type Detail = Read<typeof contractDetail>;

export const POLL_MS = 30_000;

const TONES: Partial<Record<ContractStatus, Tone>> = {
  approving: 'primary',
  returned: 'warning',
  signing: 'warning',
  sealing: 'primary',
  upcoming: 'success',
  active: 'success',
  done: 'success',
};

export function StatusTag({ status }: { status: ContractStatus }): ReactNode {
  return <Tag tone={TONES[status]}>{CONTRACT_STATUS_NAMES[status][useLocale().locale]}</Tag>;
}

export const pathOfDraft = (query: Record<string, string>): string =>
  `${CONTRACT_FORM_PATH}?${new URLSearchParams(query)}`;

export function useRefreshContracts(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(getContract, listContracts, listOwnContracts, listUncovered);
}

export function useWords(): Record<'kindOf' | 'termOf', (row: Row) => string> {
  const [t, { locale }] = [useMessages(contractMessages), useLocale()];
  return {
    kindOf: ({ kind, isRenewal }) =>
      CONTRACT_KIND_NAMES[kind][locale] + (isRenewal ? ` · ${t.renewal}` : ''),
    termOf: ({ kind, startDate, lastDay }) =>
      isTerm(kind) ? `${startDate} – ${lastDay || OPEN_ENDED[locale]}` : startDate,
  };
}

export function useColumns(): Column<Row>[] {
  const [t, { locale }, { kindOf, termOf }] = [
    useMessages(contractMessages),
    useLocale(),
    useWords(),
  ];
  return [
    { key: 'userName', label: t.person, width: 100 },
    { key: 'kind', label: t.kind, width: locale === 'zh' ? 135 : 190, render: kindOf },
    { key: 'number', label: t.number, width: 135, muted: true },
    { key: 'status', label: t.status, width: 125, render: (row) => <StatusTag {...row} /> },
    { key: 'startDate', label: t.term, width: 205, render: termOf },
    {
      key: 'postName',
      label: CONTRACT_TERM_LABELS.postName[locale],
      width: 110,
      grow: 1,
      muted: true,
    },
    {
      key: 'entityName',
      label: CONTRACT_TERM_LABELS.entityName[locale],
      width: 145,
      grow: 2,
      muted: true,
    },
  ];
}
