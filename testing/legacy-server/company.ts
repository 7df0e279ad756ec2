import { accounts } from './accounts';
import { dictionaries } from './dictionaries';
import { externalMail } from './external-mail';
import { fileStore, type Files } from './files';
import { mail } from './mail';
import { recordings } from './recordings';
import { systems } from './systems';
import { welfare } from './welfare';

/** All that the server holds, as it is at the start of a test. */
export function company(fileBases: Files['bases']) {
  const files = fileStore(fileBases);
  return {
    files,
    accounts: accounts(files),
    mail: mail(files),
    externalMail: externalMail(files),
    welfare: welfare(files),
    recordings: recordings(files),
    dictionaries: dictionaries(),
    systems: systems(files),
  };
}
