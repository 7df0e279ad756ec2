import PersonSearchOutlined from '@mui/icons-material/PersonSearchOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { PlainTable } from '@/components/ui/plain-table';
import { AppLink, useRoute } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { UserPicker } from '@/components/ui/user-picker';
import type { ReplyOf } from '@/lib/contract/call';
import { explainPerson } from '@/lib/contract/rights';
import { setUserRoles } from '@/lib/contract/roles';
import { whyMessages } from './messages';
import { Question, WRAPPING } from './question';
import { Reasons } from './reasons';

function Answer({
  person,
  words,
}: {
  person: ReplyOf<typeof explainPerson>;
  words: string;
}): ReactNode {
  const t = useMessages(whyMessages);
  const { setQuery } = useRoute();
  const rows = person.list.filter(({ label, permission, roles }) =>
    [label, permission, ...roles.map((role) => role.label)]
      .join('\n')
      .toLowerCase()
      .includes(words),
  );
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, ...WRAPPING }}>
      {!person.isActive && <Alert severity="warning">{t.inactive}</Alert>}
      {person.disabledRoles.length > 0 && (
        <Alert severity="info">{t.disabledRoles(person.disabledRoles.join(', '))}</Alert>
      )}
      {rows.length === 0 ? (
        <EmptyState icon={<SearchOff />} title={t.notHeld} />
      ) : (
        <PlainTable
          label={t.byPerson}
          rows={rows}
          columns={[
            {
              label: t.right,
              render: ({ id, label }) => (
                <Link
                  component="button"
                  color="inherit"
                  onClick={() => setQuery({ view: 'right', menuId: id })}
                  sx={{ font: 'inherit', textAlign: 'start' }}
                >
                  {label}
                </Link>
              ),
            },
            { label: t.because, render: ({ roles }) => <Reasons roles={roles} /> },
          ]}
        />
      )}
      <CallGuard call={setUserRoles}>
        <AppLink to={`/system/user-auth/role/${person.id}`} sx={{ alignSelf: 'start' }}>
          {t.changeRoles}
        </AppLink>
      </CallGuard>
    </Box>
  );
}

export function PersonRights(): ReactNode {
  const t = useMessages(whyMessages);
  const { query, setQuery } = useRoute();
  const userId = query.get('userId') ?? '';
  const [search, setSearch] = useState('');
  const answer = useCall(
    explainPerson,
    { userId },
    { enabled: userId !== '', quiet: true, staleMs: 0 },
  );
  return (
    <>
      <Question searchLabel={t.searchRights} search={search} onSearch={setSearch}>
        <UserPicker
          // The picker takes in whom it knows only when it is first shown.
          key={answer.data?.id}
          aria-label={t.person}
          placeholder={t.choosePerson}
          known={answer.data && [answer.data]}
          value={userId ? [userId] : []}
          onChange={([id]) => setQuery({ userId: id })}
        />
      </Question>
      {userId ? (
        <Loaded query={answer}>
          {(person) => <Answer person={person} words={search.trim().toLowerCase()} />}
        </Loaded>
      ) : (
        <EmptyState
          icon={<PersonSearchOutlined />}
          title={t.choosePerson}
          detail={t.choosePersonDetail}
        />
      )}
    </>
  );
}
