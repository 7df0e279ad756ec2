import Box from '@mui/material/Box';
import { useEffect, type ReactNode } from 'react';
import { PAGE_GUTTER } from '@/components/ui/page';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { ClaimView, useClaim } from './claim-view';

export function ClaimPage(): ReactNode {
  const query = useClaim(useRouteParam('id'));
  const { setTitle } = useRoute();
  const title = query.data?.title;
  useEffect(() => {
    if (title) setTitle(title);
  }, [title, setTitle]);
  return (
    <Loaded query={query}>
      {(claim) => (
        <Box sx={{ px: PAGE_GUTTER, py: 2 }}>
          <ClaimView claim={claim} heading="h1" />
        </Box>
      )}
    </Loaded>
  );
}
