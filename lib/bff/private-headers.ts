/** Headers that pass between the Node server, the middleware and the routes, and go no further. */

/** A call's path and query as they were sent, before Next has tidied them. */
export const CALL_TARGET_HEADER = 'x-hrm-call';

/** A reply's Content-Length, which Next removes from whatever a route handler returns. */
export const LENGTH_HEADER = 'x-hrm-length';

/** Its Content-Encoding, likewise. */
export const ENCODING_HEADER = 'x-hrm-encoding';

export const NONCE_HEADER = 'x-nonce';

/** The page's path and query, without the base path. */
export const ADDRESS_HEADER = 'x-hrm-address';
