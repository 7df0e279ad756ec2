import VisibilityOutlined from '@mui/icons-material/VisibilityOutlined';
import { useState, type ReactNode } from 'react';
import { IconAction } from '../icon-action';
import { useMessages } from '../locale';
import { onDemand } from '../on-demand';
import { usePreviewKind, type PreviewedFile } from './kinds';
import { previewMessages } from './messages';

const PreviewDialog = onDemand(async () => (await import('./preview-dialog')).PreviewDialog);

export interface Preview {
  /** Nothing for a file that cannot be shown. */
  buttonFor: (file: PreviewedFile) => ReactNode;
  /** Render it anywhere. Its code loads when a button is first pressed. */
  dialog: ReactNode;
}

export function usePreview(files: PreviewedFile[]): Preview {
  const t = useMessages(previewMessages);
  const previewKindOf = usePreviewKind();
  const [first, setFirst] = useState<PreviewedFile>();
  return {
    buttonFor: (file) =>
      previewKindOf(file) && (
        <IconAction
          size="small"
          label={t.preview(file.name)}
          translate="no"
          onClick={() => setFirst(file)}
          sx={{ mr: -0.5 }}
        >
          <VisibilityOutlined fontSize="small" />
        </IconAction>
      ),
    dialog: first && (
      <PreviewDialog
        files={files.filter(previewKindOf)}
        first={first}
        onClose={() => setFirst(undefined)}
      />
    ),
  };
}
