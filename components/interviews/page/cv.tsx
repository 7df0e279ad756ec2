import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { FilePreview } from '@/components/ui/preview/file-preview';
import { Select } from '@/components/ui/select';
import { FileList } from '@/components/ui/upload/file-list';
import { interviewMessages } from '../messages';
import type { Detail } from '../parts';

const STAGE = {
  display: 'flex',
  flexDirection: 'column',
  height: { xs: 480, md: 'max(480px, 100vh - 330px)' },
  mb: 1,
};

export function Cv({ files }: Pick<Detail, 'files'>): ReactNode {
  const t = useMessages(interviewMessages);
  const [chosenId, setChosenId] = useState('');
  const shown = files.find(({ id }) => id === chosenId) ?? files[0];
  const options = files.map(({ id, name }) => ({ value: id, label: name }));
  const choice = shown && files.length > 1 && (
    <Select
      label={t.cv}
      value={shown.id}
      options={options}
      onChange={setChosenId}
      sx={{ width: 220 }}
    />
  );
  return (
    <Panel title={t.cv} actions={choice}>
      {shown ? (
        <>
          <Box sx={STAGE}>
            <FilePreview file={shown} />
          </Box>
          <FileList label={t.cv} files={files} />
        </>
      ) : (
        <Typography variant="body2" color="textSecondary">
          {t.noCv}
        </Typography>
      )}
    </Panel>
  );
}
