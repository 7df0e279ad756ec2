import { createContext, use } from 'react';
import type { ExistingServer } from '@/lib/common/existing-server';

/** How this portal is set up, as far as screens need to know. */
export interface Portal {
  /** Absent with the bundled server. Screens ask `isOffered` rather than read this. */
  existing?: ExistingServer;
  hasSignOn: boolean;
  demo: boolean;
  timeZone: string;
  /** The company's own search page. */
  searchUrl?: string;
  /** A kkFileView service, for the files that the browser can't show. */
  previewUrl?: string;
}

export const PortalContext = createContext<Portal | undefined>(undefined);

export function usePortal(): Portal {
  const portal = use(PortalContext);
  if (!portal) throw new Error('usePortal needs the root Providers');
  return portal;
}
