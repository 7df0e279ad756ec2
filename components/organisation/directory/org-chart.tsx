import AccountTreeOutlined from '@mui/icons-material/AccountTreeOutlined';
import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { AppLink, useRoute } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { CONTROL_BORDER, tint } from '@/components/ui/theme';
import { FoldButton } from '../fold-button';
import { organisationMessages } from '../messages';
import { PersonName } from '../person-name';
import { useDepartmentTree, type Department, type DepartmentTree } from '../use-department-tree';
import { OpenColleague } from './open-colleague';

const LINE = `1px solid ${CONTROL_BORDER}`;
const drawn = { content: '""', position: 'absolute' };

/** Departments hang one under another from a line at their left. */
const hanging = {
  pl: 3.5,
  '& > li': { position: 'relative', pt: 1.5 },
  '& > li::before': {
    ...drawn,
    left: -14,
    top: 0,
    height: 44,
    width: 14,
    borderLeft: LINE,
    borderBottom: LINE,
  },
  '& > li:not(:last-child)::after': { ...drawn, left: -14, insetBlock: 0, borderLeft: LINE },
};

/** The level under the top spreads sideways where there is room. */
const spread = {
  display: 'flex',
  position: 'relative',
  pl: 0,
  pt: 2,
  '&::before': { ...drawn, left: '50%', top: 0, height: 16, borderLeft: LINE },
  '& > li': { position: 'relative', px: 0.75, pt: 2, '--stem': '70px' },
  '& > li::before': { ...drawn, left: 'var(--stem)', top: 0, height: 16, borderLeft: LINE },
  '& > li::after': { ...drawn, insetInline: 0, top: 0, borderTop: LINE },
  '& > li:first-of-type::after': { left: 'var(--stem)' },
  '& > li:last-of-type::after': { right: 'calc(100% - var(--stem))' },
};

const WIDE = '@media (width >= 992px)';
const NARROW = '@media (width < 992px)';

function Branch(props: {
  tree: DepartmentTree;
  department: Department;
  isTop?: boolean;
}): ReactNode {
  const { tree, department, isTop } = props;
  const { id, name, head, membersInAll } = department;
  const t = useMessages(organisationMessages);
  const { setQuery } = useRoute();
  const below = tree.isOpen(department) ? tree.under(id) : [];
  const spreads = isTop && below.length > 1;
  return (
    <li>
      <Box
        sx={{
          width: isTop ? 200 : 128,
          px: 1,
          py: 0.75,
          border: LINE,
          borderRadius: 1.5,
          bgcolor: isTop ? tint('primary', 0.08) : undefined,
          [WIDE]: { mx: spreads ? 'auto' : 0 },
          [NARROW]: { width: 220 },
        }}
      >
        <Box
          sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between', mr: -0.75 }}
        >
          <AppLink
            to={`/organization/directory?deptId=${id}`}
            translate="no"
            color="inherit"
            title={name}
            noWrap
            sx={{ fontWeight: 600 }}
          >
            {name}
          </AppLink>
          <FoldButton tree={tree} of={department} />
        </Box>
        <Box
          sx={{
            display: 'flex',
            alignItems: 'center',
            justifyContent: 'space-between',
            gap: 0.5,
            minHeight: 26,
            fontSize: 13,
            color: 'text.secondary',
          }}
        >
          {head ? (
            <Link
              component="button"
              color="textPrimary"
              onClick={() => setQuery({ id: head.id })}
              sx={{ font: 'inherit', minWidth: 0 }}
            >
              <PersonName {...head} />
            </Link>
          ) : (
            t.noHead
          )}
          <Typography variant="caption" title={t.people(membersInAll)}>
            {membersInAll}
          </Typography>
        </Box>
      </Box>
      {below.length > 0 && (
        <Box component="ul" sx={spreads ? { [WIDE]: spread, [NARROW]: hanging } : hanging}>
          {below.map((child) => (
            <Branch key={child.id} tree={tree} department={child} />
          ))}
        </Box>
      )}
    </li>
  );
}

export function OrgChart(): ReactNode {
  const t = useMessages(organisationMessages);
  const tree = useDepartmentTree();
  const tops = tree.under(null);
  const total = tops.reduce((sum, { membersInAll }) => sum + membersInAll, 0);
  return (
    <Box sx={{ flex: 1, display: 'flex', flexDirection: 'column', px: PAGE_GUTTER, pt: 2 }}>
      <PageHeader title={t.chart} summary={total > 0 && t.people(total)} />
      <Loaded query={tree.query}>
        {() =>
          tops.length === 0 ? (
            <EmptyState icon={<AccountTreeOutlined />} title={t.noDepartments} />
          ) : (
            <Box
              sx={{
                flex: 1,
                overflowX: 'auto',
                py: 2,
                '& :where(ul)': { my: 0 },
                '& li': { listStyle: 'none' },
              }}
            >
              <Box
                component="ul"
                sx={{ display: 'grid', gap: 4, width: 'max-content', p: 0, [WIDE]: { mx: 'auto' } }}
              >
                {tops.map((top) => (
                  <Branch key={top.id} tree={tree} department={top} isTop />
                ))}
              </Box>
            </Box>
          )
        }
      </Loaded>
      <OpenColleague />
    </Box>
  );
}
