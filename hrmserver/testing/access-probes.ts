import type { Client } from './client';
import type { TestServer } from './test-server';

/**
 * Makes records that `insider` has a right to, and gives a good request for them for each of a
 * feature's calls whose access is a policy. The access test makes it as the insider and as others.
 * A probe names an `insider` of its own where the right is not one that can be given.
 */
export type AccessProbes = (
  admin: Client,
  insider: Client,
  server: TestServer,
) => Promise<
  Record<
    string,
    {
      path?: string;
      fields?: object;
      isOpenToHr?: boolean;
      isOpenToFinance?: boolean;
      isOpenToPayroll?: boolean;
      insider?: Client;
    }
  >
>;
