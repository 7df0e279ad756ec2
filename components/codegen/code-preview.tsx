import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { previewCode } from '@/lib/contract/codegen';
import { codegenMessages } from './messages';

export function CodePreview({ id }: { id: string }): ReactNode {
  const t = useMessages(codegenMessages);
  const [chosen, setChosen] = useState('');
  return (
    <Loaded query={useCall(previewCode, { id }, { quiet: true })}>
      {({ list }) => {
        const file = list.find(({ path }) => path === chosen) ?? list[0];
        return (
          <>
            <Select
              label={t.file}
              value={file?.path ?? ''}
              options={list.map(({ path }) => ({ value: path, label: path }))}
              onChange={setChosen}
              sx={{ maxWidth: '100%' }}
            />
            <Box
              component="pre"
              tabIndex={0}
              translate="no"
              sx={{ overflow: 'auto', p: 2, fontSize: 12.5, border: BORDER, borderRadius: 1 }}
            >
              {file?.content}
            </Box>
          </>
        );
      }}
    </Loaded>
  );
}
