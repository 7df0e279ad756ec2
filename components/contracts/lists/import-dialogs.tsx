import Alert from '@mui/material/Alert';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import * as z from 'zod';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { ImportDialog } from '@/components/ui/import/import-dialog';
import { useLocale, useMessages } from '@/components/ui/locale';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded } from '@/components/ui/upload/use-uploads';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_TERM_LABELS,
  OPEN_ENDED,
} from '@/lib/contract/contract-words';
import {
  CONTRACT_IMPORT,
  importContracts,
  matchScans,
  type importedContract,
} from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { useRefreshContracts } from '../parts';
import { useScans } from '../use-scans';

export function ImportContracts({ onClose }: { onClose: () => void }): ReactNode {
  const [t, { locale }] = [useMessages(contractMessages), useLocale()];
  return (
    <ImportDialog<Read<typeof importedContract>>
      title={t.importTitle}
      lead={t.importLead}
      call={importContracts}
      template={CONTRACT_IMPORT}
      columns={[
        { label: t.row, render: ({ row }) => row },
        { label: t.person, render: ({ userName }) => userName },
        { label: t.kind, isMinor: true, render: ({ kind }) => CONTRACT_KIND_NAMES[kind][locale] },
        { label: t.number, render: ({ number }) => number },
        { label: CONTRACT_TERM_LABELS.startDate[locale], render: ({ startDate }) => startDate },
        {
          label: CONTRACT_TERM_LABELS.endDate[locale],
          render: ({ endDate }) => endDate || OPEN_ENDED[locale],
        },
      ]}
      onImported={useRefreshContracts()}
      onClose={onClose}
    />
  );
}

export function MatchScans({ onClose }: { onClose: () => void }): ReactNode {
  const [t, refresh, uploads] = [useMessages(contractMessages), useRefreshContracts(), useScans()];
  const [unmatched, setUnmatched] = useState<string[]>([]);
  const form = useCallForm({
    schema: z.object({}),
    defaultValues: {},
    async onSubmit() {
      requireUploaded(uploads);
      const reply = await api(
        matchScans,
        { urls: uploads.files.map(({ url }) => url) },
        { quiet: true },
      );
      if (reply.matched > 0) showMessage('success', t.matched(reply.matched));
      uploads.files.forEach(uploads.remove);
      setUnmatched(reply.unmatched);
      await refresh();
      if (reply.unmatched.length === 0) onClose();
    },
  });
  const { files, running } = uploads;
  return (
    <FormDialog
      title={t.matchScans}
      form={form}
      isBusy={files.length + running.length > 0}
      isSubmitDisabled={files.length === 0}
      onClose={onClose}
    >
      <Typography color="textSecondary">{t.matchLead}</Typography>
      {unmatched.length > 0 && (
        <Alert severity="warning">{t.unmatched(unmatched.join(', '))}</Alert>
      )}
      <UploadArea label={t.scanFiles} uploads={uploads} />
    </FormDialog>
  );
}
