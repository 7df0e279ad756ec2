/** The codes of the envelope `{ errno, errmsg, data }`, which travels with HTTP 200. */
export const Errno = {
  ok: 0,
  /** The request was understood, and a rule of the business refuses it. */
  refused: -1,
  /** A value is missing or wrong; `data.fields` maps each field at fault to its message. */
  badValue: 402,
  notFound: 404,
  tooLarge: 413,
  tooManyTries: 429,
  signedOut: 501,
  internal: 502,
  /** Someone else saved the record since it was read. */
  stale: 504,
  forbidden: 506,
  badAccount: 605,
} as const;

export interface Envelope<Data = unknown> {
  errno: number;
  errmsg?: string;
  data?: Data;
}

/** The `data` of a `badValue` reply. Nested fields are joined by dots, as in `imap.host`. */
export interface FieldErrors {
  fields: Record<string, string>;
}
