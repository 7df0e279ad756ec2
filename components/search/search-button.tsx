import Search from '@mui/icons-material/Search';
import { useEffect, useState, type ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { searchMessages } from './messages';
import { SearchDialog } from './search-dialog';

export function SearchButton(): ReactNode {
  const t = useMessages(searchMessages);
  const [isOpen, setOpen] = useState(false);

  useEffect(() => {
    const toggle = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
      if (event.key !== 'k' && event.key !== 'K') return;
      event.preventDefault();
      if (!event.repeat) setOpen((wasOpen) => !wasOpen);
    };
    addEventListener('keydown', toggle);
    return () => removeEventListener('keydown', toggle);
  }, []);

  return (
    <>
      <IconAction
        label={t.shortcut}
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
      >
        <Search />
      </IconAction>
      {isOpen && <SearchDialog onClose={() => setOpen(false)} />}
    </>
  );
}
