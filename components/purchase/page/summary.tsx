import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import type { ReactNode } from 'react';
import { StatusTag } from '@/components/approvals/panel/public';
import { DictionaryTag } from '@/components/ui/dictionary';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { withSign } from '@/lib/common/money';
import { PURCHASE_CATEGORY, STATE_NAMES } from '@/lib/contract/purchase';
import { purchaseMessages } from '../messages';
import type { Detail } from './detail';

/** What an approver should know before deciding. */
export function Warnings({ state, order, similar }: Detail): ReactNode {
  const [t, { locale }] = [useMessages(purchaseMessages), useLocale()];
  if (state !== 'pending') return null;
  return (
    <>
      {order && <Alert severity="warning">{t.overrun(order.supplier, withSign(order.cost))}</Alert>}
      {similar.length > 0 && (
        <Alert severity="warning">
          <AlertTitle>{t.split}</AlertTitle>
          {t.splitDetail}
          {similar.map((one) => (
            <div key={one.id}>
              {[
                one.number,
                one.createDate.slice(0, 10),
                withSign(one.total),
                STATE_NAMES[one.state][locale],
              ].join(' · ')}
            </div>
          ))}
        </Alert>
      )}
    </>
  );
}

export function Overview(purchase: Detail): ReactNode {
  const t = useMessages(purchaseMessages);
  const { userName, deptName, category, approved, state } = purchase;
  return (
    <Panel title={t.overview}>
      <Facts
        isRoomy
        items={[
          [t.applicant, [userName, deptName].filter(Boolean).join(' · ')],
          [t.category, <DictionaryTag key="category" type={PURCHASE_CATEGORY} value={category} />],
          [
            t.reason,
            <span key="reason" style={{ whiteSpace: 'pre-wrap' }}>
              {purchase.reason}
            </span>,
          ],
          [t.neededBy, purchase.neededBy],
          [t.approved, approved && withSign(approved.amount)],
          [state === 'closed' ? t.closedWhy : t.cancelledWhy, purchase.endNote],
        ]}
      />
    </Panel>
  );
}

export function Order({ order, claim, claimNumber }: Detail): ReactNode {
  const t = useMessages(purchaseMessages);
  if (!order?.orderDate) return null;
  const paying = claim && (
    <>
      {claim.mayOpen ? (
        <AppLink to={`/reimbursement/claim/${claim.id}`}>{claimNumber}</AppLink>
      ) : (
        claimNumber
      )}{' '}
      <StatusTag status={claim.status} />
    </>
  );
  return (
    <Panel title={t.theOrder}>
      <Facts
        isRoomy
        items={[
          [t.supplier, order.supplier],
          [t.cost, <b key="cost">{withSign(order.cost)}</b>],
          [t.buyer, order.buyerName],
          [t.orderDate, order.orderDate.slice(0, 16)],
          [t.note, order.note],
          [t.theClaim, paying],
        ]}
      />
    </Panel>
  );
}
