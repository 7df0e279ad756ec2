/** Where the portal's pages live. */
export const BASE_PATH = '/hrm/web';

/** The prefix of every call, on the portal and on the bundled server. */
export const API_PREFIX = '/hrmserver';

/** The prefix that our own pages call, since a company's nginx may send the bare one elsewhere. */
export const PORTAL_API_PREFIX = BASE_PATH + API_PREFIX;

/** Names both the portal's sealed cookie and the header that carries the token upstream. */
export const TOKEN_NAME = 'HRM-TOKEN';

/** Marks a call that no person made (polling, live refresh), so that it keeps no session alive. */
export const BACKGROUND_HEADER = 'X-HRM-Background';

export const CALL_TIMEOUT_MS = 600_000;

/** The external-mail screen, the one page that other apps may frame. */
export const EMBED_PATH = '/email/external/view';

/** Its sign-in popup opens this page, which needs a session and then closes itself. */
export const EMBED_SIGN_IN_PATH = '/email/external/signed-in';

/** Names a request in the reply, and in every line of the log that it causes. */
export const REQUEST_ID_HEADER = 'x-request-id';

/** Carries the secret that a portal shares with a bundled server on another host. */
export const LINK_HEADER = 'x-hrm-link';
