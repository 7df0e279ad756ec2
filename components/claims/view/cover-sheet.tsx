import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Print } from '@/components/ui/print';
import { inCapitals } from '@/lib/common/capitals';
import { isZero, withSign } from '@/lib/common/money';
import { STATE_NAMES } from '@/lib/contract/claim-words';
import { claimMessages } from '../messages';
import type { Detail } from '../parts';
import { useParticulars } from './line-list';
import { viewMessages } from './messages';

const TABLE = {
  width: '100%',
  borderCollapse: 'collapse',
  fontSize: 12,
  '& th, & td': {
    p: '6px 8px',
    border: '1px solid #444',
    textAlign: 'start',
    overflowWrap: 'anywhere',
  },
  '& th': { fontWeight: 500, whiteSpace: 'nowrap' },
  '& .fixed': { whiteSpace: 'nowrap' },
  '& .amount': { textAlign: 'end', whiteSpace: 'nowrap' },
};

/** Each row has one label and value across the page, or two. */
function Boxes({ rows }: { rows: [label: string, value: string][][] }): ReactNode {
  return (
    <Box component="table" sx={{ ...TABLE, tableLayout: 'fixed' }}>
      <colgroup>
        {['20%', '30%', '20%', '30%'].map((width, at) => (
          <col key={at} style={{ width }} />
        ))}
      </colgroup>
      <tbody>
        {rows.map((pairs, at) => (
          <tr key={at}>
            {pairs.flatMap(([label, value]) => [
              <th key={label}>{label}</th>,
              <td key={`${label}:`} colSpan={pairs.length === 1 ? 3 : 1}>
                {value}
              </td>,
            ])}
          </tr>
        ))}
      </tbody>
    </Box>
  );
}

function Lines({ lines }: Detail): ReactNode {
  const [t, particularsOf] = [useMessages(claimMessages), useParticulars()];
  return (
    <Box component="table" sx={TABLE}>
      <thead>
        <tr>
          {[t.day, t.category, t.description, t.invoiceNo, t.claimed, t.approved].map((label) => (
            <th key={label}>{label}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => (
          <tr key={line.id}>
            <td className="fixed">{line.day}</td>
            <td className="fixed">{line.categoryName}</td>
            <td>{[particularsOf(line), line.cutReason].filter(Boolean).join(' / ')}</td>
            <td className="fixed">{`${line.invoiceCode} ${line.invoiceNo}`}</td>
            <td className="amount">{withSign(line.amount)}</td>
            <td className="amount">{withSign(line.approved)}</td>
          </tr>
        ))}
      </tbody>
    </Box>
  );
}

/** The page that paper invoices are stapled behind. Capitals are Chinese in either language. */
export function CoverSheet({ claim, onDone }: { claim: Detail; onDone: () => void }): ReactNode {
  const [t, own, { locale }] = [useMessages(claimMessages), useMessages(viewMessages), useLocale()];
  const documents = claim.lines.flatMap(({ files }) => files).length;
  const sum = (label: string, amount: string): [string, string][] => [
    [label, `${withSign(amount)}\u3000人民币${inCapitals(amount)}`],
  ];
  const isOffset = !isZero(claim.offset);
  return (
    <Print onDone={onDone}>
      <Box sx={{ textAlign: 'center' }}>
        <Typography>{claim.entityName}</Typography>
        <Typography variant="h1">
          {claim.type === 'claim' ? own.claimSheet : own.advanceSheet}
        </Typography>
      </Box>
      <Boxes
        rows={[
          [
            [t.number, claim.number],
            [t.submitted, claim.createDate.slice(0, 10)],
          ],
          [
            [t.claimant, claim.userName],
            [t.department, claim.deptName],
          ],
          [[t.title, claim.title]],
          [
            [t.state, STATE_NAMES[claim.state][locale]],
            claim.dueDate
              ? [t.dueDate, claim.dueDate]
              : [own.documents, own.documentCount(documents)],
          ],
        ]}
      />
      {claim.lines.length > 0 && <Lines {...claim} />}
      <Boxes
        rows={[
          sum(t.total, claim.approved),
          ...(isOffset ? [sum(t.offset, claim.offset), sum(t.payable, claim.payable)] : []),
          [
            [
              own.approvers,
              claim.approvals.map(({ name, date }) => `${name} ${date}`).join('\u3000'),
            ],
          ],
          [
            [own.signature, ''],
            [own.cashier, ''],
          ],
        ]}
      />
    </Print>
  );
}
