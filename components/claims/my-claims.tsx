import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo, useNavigate } from '@/components/ui/route';
import { ADVANCE_FORM_PATH, CLAIM_FORM_PATH, claimPathOf, listClaims } from '@/lib/contract/claims';
import { claimMessages } from './messages';
import { POLL_MS, useColumns, useStateOptions } from './parts';

export function MyClaims(): ReactNode {
  const [t, linkTo, navigate] = [useMessages(claimMessages), useLinkTo(), useNavigate()];
  const list = useList(listClaims, {
    pollMs: POLL_MS,
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      { kind: 'select', name: 'state', label: t.state, options: useStateOptions() },
    ],
  });
  const actions = (
    <>
      <Button {...linkTo(ADVANCE_FORM_PATH)}>{t.newAdvance}</Button>
      <AddButton {...linkTo(CLAIM_FORM_PATH)}>{t.newClaim}</AddButton>
    </>
  );
  return (
    <ListPage
      title={t.mine}
      list={list}
      actions={actions}
      empty={{ icon: <ReceiptLongOutlined />, title: t.noClaims, detail: t.noClaimsDetail }}
      onOpen={({ id }) => navigate(claimPathOf(id))}
      columns={useColumns(
        'title',
        'type',
        'amount',
        'payable',
        'outstanding',
        'state',
        'createDate',
        'number',
      )}
    />
  );
}
