import type { Text } from '@/lib/common/locale';
import type { SignedIn } from '../http/route';

export interface MailVariable {
  /** Stored in templates, so it never changes. */
  key: string;
  label: Text;
  /** Stands for it in a preview. */
  sample: Text;
}

/** What a mail is about. Any id may be a host's own, and so name nothing here. */
export interface MailOccasion {
  interviewerId: string;
  interviewinfoId: string;
  staffId: string;
  internId: string;
  toPerson: string;
  senderName: string;
  senderAddress: string;
}

/** Variables that a feature offers to the templates of external mail. */
export interface MailVariables {
  variables: MailVariable[];
  /**
   * By key. It gives only what the caller may see, and never refuses: the writer fills in what is
   * left out. `toPerson` is the recipient when the host named none.
   */
  valuesFor(caller: SignedIn, occasion: MailOccasion): Promise<Record<string, string | undefined>>;
}
