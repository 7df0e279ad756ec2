import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { PermissionGuard } from '@/components/ui/access';
import { Dialog } from '@/components/ui/dialog';
import { ExportButton } from '@/components/ui/list/export-button';
import { useMessages } from '@/components/ui/locale';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { exportStaff } from '@/lib/contract/staff-sheets';
import { staffSheetMessages } from '../import/messages';

export function ExportStaffDialog(props: { filters: object; onClose: () => void }): ReactNode {
  const t = useMessages(staffSheetMessages);
  const [reveal, setReveal] = useState(false);
  return (
    <Dialog
      variant="prompt"
      width={440}
      title={t.exportTitle}
      onClose={props.onClose}
      actions={
        <ExportButton
          call={exportStaff}
          request={{ ...props.filters, reveal }}
          name={t.exportTitle}
          onDone={props.onClose}
        />
      }
    >
      <Typography color="textSecondary">{t.exportLead}</Typography>
      <PermissionGuard permissions={[STAFF_PERMISSIONS.reveal]}>
        <FormControlLabel
          label={t.reveal}
          control={<Checkbox checked={reveal} onChange={(_event, checked) => setReveal(checked)} />}
        />
      </PermissionGuard>
    </Dialog>
  );
}
