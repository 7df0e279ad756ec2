import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import ButtonBase from '@mui/material/ButtonBase';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { useLinkTo } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { FOCUS_RING } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { copyText } from '@/lib/client/clipboard';
import { fileHref } from '@/lib/client/download';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import { getColleague, type colleague } from '@/lib/contract/organisation';
import { listStaff } from '@/lib/contract/staff';
import { useStaffLabels } from '../labels';
import { organisationMessages } from '../messages';
import { PersonName } from '../person-name';
import { recordAddress } from '../queries';

type Choose = (id: string | undefined) => void;

const LINE = {
  display: 'flex',
  justifyContent: 'space-between',
  gap: 1,
  width: '100%',
  p: 0.75,
  font: 'inherit',
  borderRadius: 1,
  '&:hover': { bgcolor: 'action.hover' },
  '&:focus-visible': FOCUS_RING,
};

function Colleagues(props: {
  title: string;
  people: Read<typeof colleague>[];
  onChoose: Choose;
}): ReactNode {
  if (props.people.length === 0) return null;
  return (
    <div>
      <Typography variant="h3" sx={{ mb: 0.5 }}>
        {props.title}
      </Typography>
      {props.people.map((person) => (
        <ButtonBase
          key={person.id}
          translate="no"
          onClick={() => props.onChoose(person.id)}
          sx={LINE}
        >
          <PersonName {...person} />
          <Typography component="span" variant="body2" color="textSecondary" noWrap>
            {person.postName || person.deptName}
          </Typography>
        </ButtonBase>
      ))}
    </div>
  );
}

/** One colleague, from whom the reporting lines can be followed up and down. */
export function ColleagueCard({ id, onChoose }: { id: string; onChoose: Choose }): ReactNode {
  const t = useMessages(organisationMessages);
  const labels = useStaffLabels();
  const linkTo = useLinkTo();
  const card = useCall(getColleague, { id }, { quiet: true, keepPrevious: true });
  const email = card.data?.email;
  const copy = async (text: string): Promise<void> => {
    const isCopied = await copyText(text);
    showMessage(isCopied ? 'success' : 'error', isCopied ? t.copied : t.copyFailed);
  };
  return (
    <Dialog
      variant="side"
      width={400}
      title={<span translate="no">{card.data?.name ?? t.directory}</span>}
      onClose={() => onChoose(undefined)}
      actions={
        <>
          {email && <Button onClick={() => copy(email)}>{t.copyEmail}</Button>}
          <CallGuard call={listStaff}>
            <Button {...linkTo(recordAddress(id))}>{t.openRecord}</Button>
          </CallGuard>
        </>
      }
    >
      <Loaded query={card}>
        {(person) => (
          <>
            <Box sx={{ display: 'flex', gap: 2 }}>
              <PersonAvatar name={person.name} src={fileHref(person.avatarUrl)} size={56} />
              <Facts
                items={[
                  [labels.deptId, person.deptName],
                  [labels.postId, person.postName],
                  [labels.email, person.email],
                  [labels.officePhone, person.officePhone],
                  [labels.workplace, person.workplace],
                ]}
              />
            </Box>
            <Colleagues title={t.managers} people={person.managers} onChoose={onChoose} />
            <Colleagues
              title={t.reports(person.reports.length)}
              people={person.reports}
              onChoose={onChoose}
            />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
