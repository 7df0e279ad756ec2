import Box from '@mui/material/Box';
import Button, { type ButtonProps } from '@mui/material/Button';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files');

interface FileDropProps {
  /** Shown over the children while files hover there. */
  hint: string;
  onFiles: (files: File[]) => void;
  disabled?: boolean;
  children: ReactNode;
}

/** Lets files be dropped anywhere on its children. */
export function FileDrop({ hint, onFiles, disabled, children }: FileDropProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const hover = (event: DragEvent): void => {
    if (disabled || !hasFiles(event)) return;
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent): void => {
    if (disabled || !hasFiles(event)) return;
    event.preventDefault();
    setOver(false);
    onFiles([...event.dataTransfer.files]);
  };

  return (
    <Box
      onDragEnter={hover}
      onDragOver={hover}
      onDrop={drop}
      sx={{ position: 'relative', flex: 1, display: 'flex', flexDirection: 'column' }}
    >
      {children}
      {isOver && (
        <Box
          onDragLeave={() => setOver(false)}
          sx={{
            position: 'absolute',
            inset: 0,
            zIndex: 10,
            display: 'grid',
            placeItems: 'center',
            outline: '2px dashed',
            outlineOffset: -10,
            fontSize: 16,
            fontWeight: 600,
            color: 'primary.main',
            bgcolor: 'rgba(var(--mui-palette-background-paperChannel) / 0.92)',
          }}
        >
          {hint}
        </Box>
      )}
    </Box>
  );
}

type FileButtonProps = ButtonProps & { accept?: string; onFiles: (files: File[]) => void };

export function FileButton({ accept, onFiles, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        multiple
        type="file"
        accept={accept}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that choosing the same file again counts as a change.
          target.value = '';
        }}
      />
    </>
  );
}
