import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { storedFileHref } from '@/components/ui/preview/kinds';
import { useFileStart } from '@/components/ui/preview/use-file-start';
import { Loaded } from '@/components/ui/states';
import { sizeOfSeal, straddleMarks, type Size, type Spot } from '@/lib/common/page-marks';
import { LARGEST_PDF } from '@/lib/contract/seals';
import { sealMessages } from '../messages';
import type { Seal } from '../parts';
import { PageMarks } from './page-marks';

const PdfPages = onDemand(async () => (await import('@/components/ui/preview/pdf-pages')).PdfPages);

interface MarkedPdfProps {
  file: { url: string; name: string };
  pages: Size[];
  seal: Seal;
  spots: Spot[];
  straddle?: number | null;
  onChange?: (spots: Spot[]) => void;
}

export const STAGE_HEIGHT = 'max(420px, 100vh - 190px)';

const STAGE = {
  display: 'flex',
  flexDirection: 'column',
  gap: 1.5,
  height: STAGE_HEIGHT,
  p: { xs: 1, sm: 2 },
  overflow: 'auto',
  borderRadius: 1,
  bgcolor: 'action.hover',
};

/** A PDF with the seal where it will go. The applicant and the approvers see the same. */
export function MarkedPdf({
  file,
  pages,
  seal,
  spots,
  straddle,
  onChange,
}: MarkedPdfProps): ReactNode {
  const t = useMessages(sealMessages);
  const query = useFileStart(storedFileHref(file.url) ?? '', LARGEST_PDF);
  const shown = { ...sizeOfSeal(seal), picture: seal.preview };
  const slices = straddle == null ? [] : straddleMarks(pages, shown, straddle);
  const overlay = (page: number): ReactNode => {
    const size = pages[page - 1];
    return (
      size && (
        <PageMarks
          {...{ page, size, spots, onChange }}
          label={t.page(page)}
          seal={shown}
          slice={slices[page - 1]}
        />
      )
    );
  };
  return (
    <Box role="document" aria-label={file.name} translate="no" tabIndex={0} sx={STAGE}>
      <Loaded query={query}>
        {({ bytes }) => <PdfPages bytes={bytes} sizes={pages} overlay={overlay} />}
      </Loaded>
    </Box>
  );
}
