import { createContext, use } from 'react';

/** How this portal is set up, as far as screens need to know. */
export interface Portal {
  /** Screens ask `isOffered` rather than read this. */
  bundled: boolean;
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
