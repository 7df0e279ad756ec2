import { useState, type ReactNode } from 'react';
import { useConfirmDiscard } from '@/components/ui/confirm';

/** What every view of finance's page has above it. */
export interface Frame {
  title: string;
  summary: ReactNode;
  banner: ReactNode;
}

export interface Guard {
  setUnsaved: (isUnsaved: boolean) => void;
  /** Asks first, if that would lose cuts. */
  leave: (go: () => void) => void;
}

export function useGuard(): Guard {
  const [isUnsaved, setUnsaved] = useState(false);
  const confirmDiscard = useConfirmDiscard();
  return {
    setUnsaved,
    leave: (go) => (isUnsaved ? void confirmDiscard().then((isSure) => isSure && go()) : go()),
  };
}
