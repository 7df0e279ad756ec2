import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import ButtonBase from '@mui/material/ButtonBase';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import { useId, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { messageOf } from '@/lib/client/call-error';
import { CONTACTS_PER_PAGE, listRecentContacts } from '@/lib/contract/mail-contacts';
import { writingMessages } from './messages';
import { useRecipientRules } from './recipients/use-recipient-rules';

const panel = {
  display: 'flex',
  flexDirection: 'column',
  gap: 1,
  alignSelf: 'start',
  mb: 2,
  p: 1.5,
  border: BORDER,
  borderRadius: 1,
};

const entry = {
  width: '100%',
  justifyContent: 'start',
  gap: 1,
  minHeight: 44,
  px: 0.75,
  borderRadius: 1,
  textAlign: 'left',
  '&:hover': { bgcolor: 'action.hover' },
};

interface RecentContactsProps {
  emailId: string;
  onPick: (address: string) => void;
}

export function RecentContacts({ emailId, onPick }: RecentContactsProps): ReactNode {
  const t = useMessages(writingMessages);
  const { faultOf } = useRecipientRules();
  const titleId = useId();
  const [{ words, page }, setAsked] = useState({ words: '', page: 1 });
  const { data, error } = useCall(
    listRecentContacts,
    { emailId, toPersonAddr: words.trim(), pageStart: page, pageSize: CONTACTS_PER_PAGE },
    { quiet: true, keepPrevious: true },
  );
  const pages = data?.pages ?? 0;
  const nobody = words ? t.noContactFound : t.noContacts;
  const note = error ? messageOf(error) : data?.list.length === 0 && nobody;
  const turn = (label: string, to: number): ReactNode => (
    <Button
      size="small"
      variant="text"
      color="primary"
      disabled={to < 1 || to > pages}
      onClick={() => setAsked({ words, page: to })}
    >
      {label}
    </Button>
  );

  return (
    <Box component="section" aria-labelledby={titleId} sx={panel}>
      <Typography id={titleId} variant="h3" component="h2">
        {t.recentContacts}
      </Typography>
      <OutlinedInput
        type="search"
        placeholder={t.searchContacts}
        inputProps={{ 'aria-label': t.searchContacts, maxLength: 254 }}
        value={words}
        onChange={({ target }) => setAsked({ words: target.value, page: 1 })}
      />
      {note && (
        <Typography variant="body2" color="textSecondary" sx={{ py: 2, textAlign: 'center' }}>
          {note}
        </Typography>
      )}
      <Box component="ul" sx={{ mx: -0.75, my: 0, p: 0, listStyle: 'none' }}>
        {data?.list.map(({ toPersonAddr: address, name }) => (
          <li key={address}>
            <ButtonBase
              title={faultOf(address) ?? address}
              onClick={() => onPick(address)}
              sx={entry}
            >
              <PersonAvatar name={name ?? address} size={26} />
              <Box sx={{ minWidth: 0 }}>
                <Typography noWrap variant="body2" color={faultOf(address) && 'error'}>
                  {name ?? address}
                </Typography>
                <Typography noWrap variant="caption" component="div" color="textSecondary">
                  {name && address}
                </Typography>
              </Box>
            </ButtonBase>
          </li>
        ))}
      </Box>
      {pages > 1 && (
        <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between' }}>
          {turn(t.previousPage, page - 1)}
          <Typography variant="caption" color="textSecondary">
            {page} / {pages}
          </Typography>
          {turn(t.nextPage, page + 1)}
        </Box>
      )}
    </Box>
  );
}
