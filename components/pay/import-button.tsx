import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import Button from '@mui/material/Button';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import type { ImportDialogProps } from '@/components/ui/import/import-dialog';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { defineMessages } from '@/lib/client/i18n';
import type { Read } from '@/lib/contract/call';
import type { importedPay } from '@/lib/contract/pay-people';

type Row = Read<typeof importedPay>;

const ImportDialog = onDemand<ImportDialogProps<Row>>(
  async () => (await import('@/components/ui/import/import-dialog')).ImportDialog,
);

const messages = defineMessages({
  zh: { import: '导入', row: '行', name: '姓名', staffNo: '工号', values: '内容' },
  en: { import: 'Import', row: 'Row', name: 'Name', staffNo: 'Staff number', values: 'Values' },
});

type Import = Pick<ImportDialogProps<Row>, 'title' | 'lead' | 'call' | 'template' | 'options'>;

/** With more than one import, it asks which. */
export function ImportButton(props: { imports: Import[]; onImported: () => unknown }): ReactNode {
  const { imports, onImported } = props;
  const t = useMessages(messages);
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [chosen, setChosen] = useState<Import>();
  const isChoice = imports.length > 1;
  return (
    <>
      <Button
        startIcon={<FileUploadOutlined />}
        aria-haspopup={isChoice ? 'menu' : undefined}
        onClick={(event) => (isChoice ? setAnchor(event.currentTarget) : setChosen(imports[0]))}
      >
        {t.import}
      </Button>
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        {imports.map((one) => (
          <MenuItem
            key={one.template}
            onClick={() => {
              setAnchor(undefined);
              setChosen(one);
            }}
          >
            {one.title}
          </MenuItem>
        ))}
      </Menu>
      {chosen && (
        <ImportDialog
          {...chosen}
          columns={(['row', 'name', 'staffNo', 'values'] as const).map((key) => ({
            label: t[key],
            render: (row) => row[key],
          }))}
          onImported={onImported}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
