import { useRef, useState, type DragEvent, type HTMLAttributes } from 'react';
import { tint } from '@/components/ui/theme';
import type { Crumb, Item } from './items';

type DragProps = HTMLAttributes<HTMLElement> & { 'data-over'?: boolean };

export interface Drops {
  /** For a row: dragging it carries these items. */
  source: (items: Item[]) => DragProps;
  /** For anything that stands for a folder. It takes items, and files from the computer. */
  target: (folder: Crumb | undefined) => DragProps;
  /** The folder that files from the computer are now over. */
  uploadTo?: Crumb;
}

export const DROP_TARGET = {
  '&[data-over=true]': {
    bgcolor: tint('primary', 0.12),
    outline: '2px dashed',
    outlineColor: 'primary.main',
    outlineOffset: -2,
  },
};

const ITEMS_TYPE = 'application/x-hrm-disk-items';

export function useDrops(handlers: {
  onMove: (items: Item[], folder: Crumb) => void;
  onFiles: (transfer: DataTransfer, folder: Crumb) => void;
}): Drops {
  const dragged = useRef<Item[]>([]);
  const [over, setOver] = useState<{ folder: Crumb; isUpload: boolean }>();
  const carriesItems = (event: DragEvent): boolean => event.dataTransfer.types.includes(ITEMS_TYPE);

  const target = (folder: Crumb | undefined): DragProps => {
    if (!folder) return {};
    const take = (event: DragEvent): boolean => {
      const isWelcome = carriesItems(event)
        ? dragged.current.every(({ id }) => id !== folder.id) &&
          dragged.current.some(({ place }) => place?.id !== folder.id)
        : event.dataTransfer.types.includes('Files');
      if (isWelcome) event.preventDefault();
      event.stopPropagation();
      return isWelcome;
    };
    const hover = (event: DragEvent): void => {
      if (take(event) && over?.folder.id !== folder.id)
        setOver({ folder, isUpload: !carriesItems(event) });
    };
    return {
      'data-over': over?.folder.id === folder.id,
      onDragEnter: hover,
      onDragOver: hover,
      onDragLeave({ currentTarget, relatedTarget }) {
        if (currentTarget.contains(relatedTarget as Node | null)) return;
        setOver((now) => (now?.folder.id === folder.id ? undefined : now));
      },
      onDrop(event) {
        setOver(undefined);
        if (!take(event)) return;
        if (carriesItems(event)) handlers.onMove(dragged.current, folder);
        else handlers.onFiles(event.dataTransfer, folder);
      },
    };
  };

  const source = (items: Item[]): DragProps => ({
    draggable: true,
    onDragStart({ dataTransfer }) {
      dragged.current = items;
      dataTransfer.setData(ITEMS_TYPE, String(items.length));
      dataTransfer.effectAllowed = 'move';
    },
    onDragEnd() {
      dragged.current = [];
      setOver(undefined);
    },
  });

  return { source, target, uploadTo: over?.isUpload ? over.folder : undefined };
}
