import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { Panel } from '@/components/ui/panel';
import { FileList } from '@/components/ui/upload/file-list';
import { useStaffLabels } from '../labels';
import { staffMessages } from '../staff/messages';
import { FieldValue, Worded } from './field-value';
import type { RowsField } from './rows-dialog';
import { isEditable, SECTIONS, type Section, type StaffRecord } from './sections';

const SectionDialog = onDemand(async () => (await import('./section-dialog')).SectionDialog);
const RowsDialog = onDemand(async () => (await import('./rows-dialog')).RowsDialog);
const FilesDialog = onDemand(async () => (await import('./files-dialog')).FilesDialog);

interface EditablePanelProps {
  title: string;
  mayEdit: boolean;
  dialog: (onClose: () => void) => ReactNode;
  /** False shows that there is nothing. */
  children: ReactNode;
}

function EditablePanel({ title, mayEdit, dialog, children }: EditablePanelProps): ReactNode {
  const t = useMessages(staffMessages);
  const ui = useMessages(uiMessages);
  const [isEditing, setEditing] = useState(false);
  const edit = (
    <Button
      size="small"
      variant="text"
      color="primary"
      aria-label={t.editSection(title)}
      onClick={() => setEditing(true)}
    >
      {ui.edit}
    </Button>
  );
  return (
    <Panel title={title} actions={mayEdit && edit}>
      {children || (
        <Typography variant="body2" color="textSecondary">
          {t.none}
        </Typography>
      )}
      {isEditing && dialog(() => setEditing(false))}
    </Panel>
  );
}

export function SectionPanel({
  record,
  section,
}: {
  record: StaffRecord;
  section: Section;
}): ReactNode {
  const t = useMessages(staffMessages);
  const labels = useStaffLabels();
  const shown = SECTIONS[section].filter((name) => !name.startsWith('lunar'));
  return (
    <EditablePanel
      title={t[section]}
      mayEdit={shown.some((name) => isEditable(record, name))}
      dialog={(onClose) => <SectionDialog record={record} section={section} onClose={onClose} />}
    >
      <Facts
        isRoomy
        items={shown.map((name) => [
          labels[name],
          <FieldValue key={name} record={record} name={name} />,
        ])}
      />
    </EditablePanel>
  );
}

export function RowsPanel({ record, field }: { record: StaffRecord; field: RowsField }): ReactNode {
  const labels = useStaffLabels();
  const rows = record.details?.[field] ?? [];
  return (
    <EditablePanel
      title={labels[field]}
      mayEdit={isEditable(record, field)}
      dialog={(onClose) => <RowsDialog record={record} field={field} onClose={onClose} />}
    >
      {rows.length > 0 &&
        rows.map((row, at) => (
          <Typography
            key={at}
            variant="body2"
            component="div"
            sx={{ mb: 0.75, overflowWrap: 'anywhere' }}
          >
            {'school' in row
              ? [row.school, row.major, row.graduationDate].filter(Boolean).join(' · ')
              : `${row.name} · ${row.birthDate}`}
            {'degree' in row && row.degree && (
              <>
                {' '}
                · <Worded field="degree" value={row.degree} />
              </>
            )}
          </Typography>
        ))}
    </EditablePanel>
  );
}

export function FilesPanel({ record }: { record: StaffRecord }): ReactNode {
  const label = useStaffLabels().files;
  const files = record.details?.files ?? [];
  return (
    <EditablePanel
      title={label}
      mayEdit={isEditable(record, 'files')}
      dialog={(onClose) => <FilesDialog record={record} onClose={onClose} />}
    >
      {files.length > 0 && <FileList label={label} files={files} />}
    </EditablePanel>
  );
}
