import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { findColleagues } from '@/lib/contract/organisation';
import { ByDepartment, useDepartmentFilter } from '../by-department';
import { useStaffLabels } from '../labels';
import { organisationMessages } from '../messages';
import { PersonCard } from '../person-card';
import { PersonName } from '../person-name';
import { OpenColleague } from './open-colleague';

export function Directory(): ReactNode {
  const t = useMessages(organisationMessages);
  const labels = useStaffLabels();
  const { setQuery } = useRoute();
  const list = useList(findColleagues, {
    filters: [{ kind: 'search', name: 'keyword', label: t.searchPeople }, useDepartmentFilter()],
  });
  return (
    <ByDepartment>
      <ListPage
        title={t.directory}
        list={list}
        card={(row) => <PersonCard person={row} />}
        onOpen={({ id }) => setQuery({ id })}
        empty={{ icon: <ContactsOutlined />, title: t.noPeople }}
        columns={[
          {
            key: 'name',
            label: labels.name,
            width: 130,
            grow: 1,
            render: (row) => <PersonName {...row} />,
          },
          { key: 'deptName', label: labels.deptId, width: 120, grow: 1 },
          { key: 'postName', label: labels.postId, width: 120, grow: 1 },
          { key: 'email', label: labels.email, width: 220, grow: 2, muted: true },
          { key: 'officePhone', label: labels.officePhone, width: 110, muted: true },
          { key: 'workplace', label: labels.workplace, width: 100, optional: true },
        ]}
      />
      <OpenColleague />
    </ByDepartment>
  );
}
