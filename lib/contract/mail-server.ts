import * as z from 'zod';
import { integer, line, requiredLine, rule } from './fields';

/** `tls` from the first byte, `starttls` as a required upgrade, or `none`. */
const mailSecurity = z.enum(['tls', 'starttls', 'none']);

/** An IMAP or SMTP account as it is shown: the password never comes back. */
export const mailServer = z.object({
  host: z.string(),
  port: z.number(),
  security: mailSecurity,
  user: z.string(),
  hasPassword: z.boolean(),
});

export const mailServerForm = z.object({
  host: requiredLine(253).refine(
    (value) => /^([\w.-]*|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i.test(value),
    rule({
      zh: '只填主机名或 IP 地址，不含协议和端口',
      en: 'Give the host name or IP address alone, without a scheme or port',
    }),
  ),
  port: integer(1, 65535),
  security: mailSecurity,
  /** Empty for a relay that needs no sign-in. */
  user: line(254).default(''),
  /** Left empty, the stored one is kept, for as long as host, port and user stay the same. */
  password: z.string().max(500).default(''),
});

/** The outcome of trying a server. A failure is an answer here, not an error of the call. */
export const connectionResult = z.object({ ok: z.boolean(), message: z.string() });
