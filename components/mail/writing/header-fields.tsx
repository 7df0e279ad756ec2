import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { LABELS_BESIDE } from '@/components/ui/form/labels-beside';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { writingMessages } from './messages';
import { RecipientField } from './recipients/recipient-field';
import { switchMode, type Addressing } from './sending-mode';

export type Header = Addressing & { senderName: string; subject: string };

const header = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr) auto',
  alignItems: 'start',
  rowGap: 1,
  ...LABELS_BESIDE,
  '& > *': { gridColumn: 'span 2' },
  '& > .beside': { gridColumn: { sm: 'span 1' } },
};

interface HeaderFieldsProps {
  senderAddr: string;
  start: Addressing;
  /** The list that a picked contact should join. */
  onList: (name: 'to' | 'cc') => void;
}

export function HeaderFields({ senderAddr, start, onList }: HeaderFieldsProps): ReactNode {
  const t = useMessages(writingMessages);
  const { getValues, setValue, clearErrors } = useFormContext<Header>();
  const separately = useWatch<Header, 'separately'>({ name: 'separately' });
  const [ccField, setCcField] = useState<'added' | 'shown' | undefined>(
    start.cc.length > 0 ? 'shown' : undefined,
  );

  const change = (next: Addressing): void => {
    setValue('to', next.to);
    setValue('cc', next.cc);
    setValue('separately', next.separately);
    clearErrors(['to', 'cc']);
    onList('to');
  };
  const toggleCc = (): void => {
    change({ ...getValues(), cc: [] });
    setCcField(ccField ? undefined : 'added');
  };
  const toggleMode = (): void => {
    const next = switchMode(getValues());
    change(next);
    setCcField(next.cc.length > 0 ? 'shown' : undefined);
  };
  const toggle = (label: string, onClick: () => void): ReactNode => (
    <Button variant="text" color="primary" onClick={onClick} sx={{ px: 1, fontSize: 13 }}>
      {label}
    </Button>
  );

  return (
    <Box sx={header}>
      <TextField
        name="senderName"
        label={t.from}
        endAdornment={
          <Typography noWrap color="textSecondary" sx={{ flexShrink: 0, maxWidth: '62%', pr: 1 }}>
            {senderAddr}
          </Typography>
        }
      />
      <div className="beside">
        <RecipientField
          name="to"
          label={separately ? t.separateTo : t.to}
          hint={separately ? t.separateHint : undefined}
          autoFocus={start.to.length === 0}
          onFocus={() => onList('to')}
        />
      </div>
      <Box
        className="beside"
        sx={{ display: 'flex', ml: { xs: 7, sm: 0.5 }, mt: { xs: -1, sm: 0 } }}
      >
        {!separately && toggle(ccField ? t.removeCc : t.addCc, toggleCc)}
        {toggle(separately ? t.sendTogether : t.sendSeparately, toggleMode)}
      </Box>
      {ccField && !separately && (
        <RecipientField
          name="cc"
          label={t.cc}
          autoFocus={ccField === 'added'}
          onFocus={() => onList('cc')}
        />
      )}
      <TextField name="subject" label={t.subject} />
    </Box>
  );
}
