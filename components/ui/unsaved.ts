import { createContext, use, useEffect } from 'react';
import { askBeforeLeaving } from '@/lib/client/sign-out';

/** Each piece of unsaved work in a tab puts a mark here, and the shell asks before closing it. */
export const UnsavedContext = createContext<Set<object> | undefined>(undefined);

/** While `isUnsaved`, closing the tab or leaving the page asks first. */
export function useUnsavedWork(isUnsaved: boolean): void {
  const marks = use(UnsavedContext);
  useEffect(() => {
    if (!isUnsaved || !marks) return;
    const warn = (event: BeforeUnloadEvent): void => askBeforeLeaving(event);
    marks.add(warn);
    window.addEventListener('beforeunload', warn);
    return () => {
      marks.delete(warn);
      window.removeEventListener('beforeunload', warn);
    };
  }, [isUnsaved, marks]);
}
