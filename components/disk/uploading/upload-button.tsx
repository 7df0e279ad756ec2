import DriveFolderUploadOutlined from '@mui/icons-material/DriveFolderUploadOutlined';
import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import UploadFileOutlined from '@mui/icons-material/UploadFileOutlined';
import Button from '@mui/material/Button';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useRef, useState, type ChangeEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { diskMessages } from '../messages';
import { fromPicker, type Chosen } from './read-chosen';

const WHOLE_FOLDER: object = { webkitdirectory: '' };

export function UploadButton({ onChoose }: { onChoose: (chosen: Chosen[]) => void }): ReactNode {
  const t = useMessages(diskMessages);
  const [anchor, setAnchor] = useState<HTMLElement>();
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const pick = (input: HTMLInputElement | null): void => {
    setAnchor(undefined);
    input?.click();
  };
  const take = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    onChoose(fromPicker([...(target.files ?? [])]));
    target.value = '';
  };

  return (
    <>
      <Button
        variant="contained"
        color="primary"
        aria-haspopup="menu"
        startIcon={<FileUploadOutlined />}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        {t.upload}
      </Button>
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        <MenuItem onClick={() => pick(files.current)}>
          <UploadFileOutlined color="action" />
          {t.uploadFiles}
        </MenuItem>
        <MenuItem onClick={() => pick(folder.current)}>
          <DriveFolderUploadOutlined color="action" />
          {t.uploadFolder}
        </MenuItem>
      </Menu>
      <input ref={files} hidden multiple type="file" onChange={take} />
      <input ref={folder} hidden type="file" {...WHOLE_FOLDER} onChange={take} />
    </>
  );
}
