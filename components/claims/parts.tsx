import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import type { Column } from '@/components/ui/list/types';
import { useLocale, useMessages } from '@/components/ui/locale';
import type { Option } from '@/components/ui/select';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { Time } from '@/components/ui/time';
import { useRefresh } from '@/components/ui/use-call';
import { withSign } from '@/lib/common/money';
import { countApprovals } from '@/lib/contract/approval-counts';
import { getRequest, listRequests } from '@/lib/contract/approvals';
import type { ReplyOf } from '@/lib/contract/call';
import { getBatch, listBatches } from '@/lib/contract/claim-payments';
import { STATE_NAMES, TYPE_NAMES } from '@/lib/contract/claim-words';
import {
  CLAIM_STATES,
  getClaim,
  getClaimDesk,
  listClaims,
  type ClaimState,
} from '@/lib/contract/claims';
import { claimMessages } from './messages';

export type Row = ReplyOf<typeof listClaims>['list'][number];
export type Detail = ReplyOf<typeof getClaim>;

export const POLL_MS = 60_000;

const TONES: Partial<Record<ClaimState, Tone>> = {
  running: 'primary',
  returned: 'warning',
  unpaid: 'primary',
  paying: 'primary',
  paid: 'success',
  failed: 'error',
  rejected: 'error',
};

export function StateTag({ state }: { state: ClaimState }): ReactNode {
  return <Tag tone={TONES[state]}>{STATE_NAMES[state][useLocale().locale]}</Tag>;
}

export function Money({ amount }: { amount: string }): ReactNode {
  return (
    <Box component="span" sx={{ fontVariantNumeric: 'tabular-nums', whiteSpace: 'nowrap' }}>
      {amount && withSign(amount)}
    </Box>
  );
}

export function useStateOptions(): Option[] {
  const { locale } = useLocale();
  return CLAIM_STATES.map((value) => ({ value, label: STATE_NAMES[value][locale] }));
}

export function useRefreshClaims(): () => Promise<void> {
  const refresh = useRefresh();
  const ofApprovals = [countApprovals, listRequests, getRequest];
  return () => refresh(listClaims, getClaim, getClaimDesk, listBatches, getBatch, ...ofApprovals);
}

const isOwed = ({ state }: Row): boolean => ['unpaid', 'paying', 'paid', 'failed'].includes(state);

/** Every column that a list of claims can have, by its key. */
export function useColumns(...keys: (keyof Row)[]): Column<Row>[] {
  const [t, { locale }] = [useMessages(claimMessages), useLocale()];
  const money = (key: keyof Row, label: string, of: (row: Row) => string): Column<Row> => ({
    ...{ key, label },
    width: 115,
    render: (row) => of(row) && <Money amount={of(row)} />,
  });
  const all: Column<Row>[] = [
    { key: 'title', label: t.title, width: 160, grow: 1 },
    { key: 'type', label: t.type, width: 85, render: ({ type }) => TYPE_NAMES[type][locale] },
    { key: 'userName', label: t.claimant, width: 95 },
    { key: 'entityName', label: t.entity, width: 150, grow: 1, muted: true },
    money('amount', t.amount, ({ amount }) => amount),
    money('payable', t.payable, (row) => (isOwed(row) ? row.payable : '')),
    money('outstanding', t.outstanding, ({ outstanding }) => outstanding),
    {
      key: 'state',
      label: t.state,
      width: 135,
      render: (row) =>
        row.lacksAccount ? <Tag tone="warning">{t.lacksAccount}</Tag> : <StateTag {...row} />,
    },
    { key: 'remark', label: t.reason, width: 120, muted: true },
    { key: 'dueDate', label: t.dueDate, width: 115 },
    { key: 'paidOn', label: t.paidOn, width: 110, muted: true },
    {
      key: 'createDate',
      label: t.submitted,
      width: 110,
      muted: true,
      render: (row) => <Time value={row.createDate} />,
    },
    { key: 'number', label: t.number, width: 105, muted: true },
  ];
  return keys.flatMap((key) => all.filter((column) => column.key === key));
}
