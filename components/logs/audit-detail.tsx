import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import type { Read } from '@/lib/contract/call';
import type { auditEntry } from '@/lib/contract/logs';
import { logMessages } from './messages';

export type AuditEntry = Read<typeof auditEntry>;

const table = {
  width: '100%',
  tableLayout: 'fixed',
  borderCollapse: 'collapse',
  fontSize: 13,
  '& th, & td': { py: 1, pr: 1, textAlign: 'left', verticalAlign: 'top', borderBottom: BORDER },
  '& th': { fontWeight: 400, color: 'text.secondary' },
  '& td': { overflowWrap: 'anywhere', whiteSpace: 'pre-line' },
};

export function AuditDetail({
  entry,
  onClose,
}: {
  entry: AuditEntry;
  onClose: () => void;
}): ReactNode {
  const t = useMessages(logMessages);
  return (
    <Dialog variant="side" width={560} title={entry.actionLabel} onClose={onClose}>
      <Facts
        items={[
          [t.time, entry.time],
          [t.user, entry.userName || t.nobody],
          [t.target, entry.target],
          [t.address, entry.address],
          [t.device, entry.device],
        ]}
      />
      {entry.changes.length > 0 && (
        <Box component="table" aria-label={t.changes} sx={table}>
          <thead>
            <tr>
              <th scope="col">{t.field}</th>
              <th scope="col">{t.before}</th>
              <th scope="col">{t.after}</th>
            </tr>
          </thead>
          <tbody>
            {entry.changes.map(({ field, before, after }, index) => (
              <tr key={index}>
                <th scope="row">{field}</th>
                <td>{before || '–'}</td>
                <td>{after || '–'}</td>
              </tr>
            ))}
          </tbody>
        </Box>
      )}
    </Dialog>
  );
}
