/** What the portal knows of a company's own server. Pages get it too, so it holds no secret. */
export interface ExistingServer {
  /** Routes, as `GET /path`, and screens, by their path, that need something which the map lacks. */
  withheld: string[];
  /** From a menu entry's full path or component to one of our addresses, `legacy` or `hide`. */
  menu: Record<string, string>;
  /** From our name for a permission to that server's. */
  permissions: Record<string, string>;
  /** The old front end. A menu entry's path is added to it. */
  legacyUrl?: string;
}

/** Where a menu entry leads when neither a screen of ours nor the old front end can take it. */
export const UNAVAILABLE = '/unavailable';
