import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useColorScheme } from '@mui/material/styles';
import { useMemo, useState, type ReactNode, type SyntheticEvent } from 'react';
import { useMessages } from '../locale';
import { BORDER } from '../theme';
import { framedDocument } from './framed-document';
import { frameMessages } from './messages';

/** Inline pictures need our cookie, hence the same origin. Scripts must never be allowed with it. */
const SANDBOX = 'allow-same-origin allow-popups allow-popups-to-escape-sandbox';

/** Lets Escape and shortcuts reach the dialog round the frame while the focus is inside it. */
function passKeysOut({ currentTarget: frame }: SyntheticEvent<HTMLIFrameElement>): void {
  frame.contentDocument?.addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
    if (key !== 'Escape' && key.length > 1) return;
    const init = { key, ctrlKey, metaKey, altKey, bubbles: true };
    frame.dispatchEvent(new KeyboardEvent('keydown', init));
  });
}

/** Shows HTML that someone else wrote, such as a mail or a notice. None of it can run. */
export function HtmlFrame({ title, content }: { title: string; content: string }): ReactNode {
  const t = useMessages(frameMessages);
  const isDark = useColorScheme().colorScheme === 'dark';
  const [showRemote, setShowRemote] = useState(false);
  const { html, hasRemoteImages } = useMemo(
    () => framedDocument(content, { showRemote, isDark }),
    [content, showRemote, isDark],
  );
  return (
    <Box
      sx={{
        flex: 1,
        display: 'flex',
        flexDirection: 'column',
        minHeight: 260,
        overflow: 'hidden',
        border: BORDER,
        borderRadius: 1,
      }}
    >
      {hasRemoteImages && !showRemote && (
        <Box
          sx={{ px: 1.5, py: 0.5, fontSize: 13, color: 'text.secondary', bgcolor: 'action.hover' }}
        >
          {t.imagesHeld}
          <Button size="small" variant="text" color="primary" onClick={() => setShowRemote(true)}>
            {t.showImages}
          </Button>
        </Box>
      )}
      <iframe
        // A new frame, since a changed one would add a step to the browser's history.
        key={html}
        title={title}
        sandbox={SANDBOX}
        srcDoc={html}
        onLoad={passKeysOut}
        style={{ flex: 1, width: '100%', border: 0 }}
      />
    </Box>
  );
}
