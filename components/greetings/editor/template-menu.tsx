import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import Button from '@mui/material/Button';
import ListItemText from '@mui/material/ListItemText';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { listGreetingTemplates } from '@/lib/contract/greetings';
import { excerptOf } from '../excerpt';
import { greetingMessages } from '../messages';
import { useWords } from '../use-words';

const MOST_OFFERED = 100;

/** Absent where there is no template of this type. */
export function TemplateMenu({
  type,
  onPick,
}: {
  type: number;
  onPick: (text: string) => void;
}): ReactNode {
  const t = useMessages(greetingMessages);
  const { shown } = useWords();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const enabled = useMayCall()(listGreetingTemplates);
  const { data } = useCall(
    listGreetingTemplates,
    { type, page: 1, limit: MOST_OFFERED },
    { enabled, quiet: true },
  );
  if (!data?.list.length) return null;
  return (
    <>
      <Button
        size="small"
        variant="text"
        color="primary"
        aria-haspopup="menu"
        startIcon={<ArticleOutlined />}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {t.useTemplate}
      </Button>
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        {data.list.map(({ id, title, content }) => (
          <MenuItem
            key={id}
            onClick={() => {
              setAnchor(undefined);
              onPick(shown(content));
            }}
          >
            <ListItemText primary={title} secondary={excerptOf(shown(content))} />
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
