import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { withSign } from '@/lib/common/money';
import { renewPayee } from '@/lib/contract/claim-payments';
import { claimMessages } from '../messages';
import { useRefreshClaims, type Detail } from '../parts';
import { viewMessages } from './messages';
import { ReasonDialog, RepayDialog } from './payment-dialogs';

const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** What has happened since the approval, and what finance can do next. */
export function PaymentPanel({ claim }: { claim: Detail }): ReactNode {
  const [t, own] = [useMessages(claimMessages), useMessages(viewMessages)];
  const [confirm, refresh] = [useConfirm(), useRefreshClaims()];
  const [opened, setOpened] = useState<'void' | 'fail' | 'repay'>();
  const { id, number, payee, payments, settlements } = claim;
  const renew = useAction(async () => {
    if (await confirm({ title: own.renewTitle, detail: own.renewDetail, action: own.renewPayee }))
      await api(renewPayee, { id }).finally(refresh);
  });
  const facts: [string, string][] = [
    [own.payee, payee?.account ? joined(payee.name, payee.bankName, payee.account) : ''],
    ...payments.map((one): [string, string] => [
      one.batchNumber,
      joined(
        withSign(one.amount),
        own[one.state],
        one.state === 'paid' ? claim.paidOn : one.reason,
      ),
    ]),
    ...settlements.map((one): [string, string] => [
      one.number ? t.offset : own.repayment,
      joined(withSign(one.amount), one.number, one.note, one.createDate.slice(0, 10)),
    ]),
  ];
  const actions = claim.actions.filter((action) => action !== 'cut');
  if (!claim.lacksAccount && actions.length === 0 && facts.every(([, value]) => !value))
    return null;

  const onClose = (): void => setOpened(undefined);
  return (
    <Panel title={own.payment}>
      <Box sx={{ display: 'grid', gap: 1.5 }}>
        {claim.lacksAccount && <Alert severity="warning">{own.noAccount}</Alert>}
        <Facts items={facts} />
        {actions.length > 0 && (
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
            {actions.map((action) => (
              <Button
                key={action}
                onClick={() => (action === 'renewPayee' ? renew.run() : setOpened(action))}
              >
                {own[action]}
              </Button>
            ))}
          </Box>
        )}
      </Box>
      {opened === 'repay' && <RepayDialog claim={claim} onClose={onClose} />}
      {opened === 'void' && <ReasonDialog claimId={id} number={number} onClose={onClose} />}
      {opened === 'fail' && (
        <ReasonDialog
          claimId={id}
          number={number}
          batchId={payments.at(-1)?.batchId}
          onClose={onClose}
        />
      )}
    </Panel>
  );
}
