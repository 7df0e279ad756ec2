import type { Locale } from '@/lib/common/locale';
import type { Finding } from '@/lib/common/server-process';
import type { RequestStatus } from '@/lib/contract/approvals';
import type { Db, Tx } from './database/database';
import type { Patient } from './doctor/finding';
import type { SignedIn } from './http/route';
import type { HandOver } from './identity/hand-over';
import type { Account } from './identity/passwords';
import type { User } from './identity/user';
import type { ImportTemplate } from './imports/template';
import type { MailVariables } from './mailer/variables';
import type { MenuRoute } from './menus/build-routes';
import type { NewMessage } from './messages/tell';
import type { Module } from './module';
import type { SearchSource } from './search/source';
import type { Services } from './services';

export interface Ending {
  requestId: number;
  status: RequestStatus;
  /** Who gave the last approval, if it was approved. */
  approver?: SignedIn;
}

/** How a lower layer reaches the features above it without knowing them. */
export interface Hooks {
  /** For each kind of record that owns files: may this person read the one with this id? */
  mayReadFileOf: Record<
    string,
    (db: Db, user: User, ownerId: number, services: Services) => Promise<boolean>
  >;
  /** For a directory's key: entries that depend on the person's records rather than roles. */
  menuEntriesUnder: Record<string, (db: Db, user: User, locale: Locale) => Promise<MenuRoute[]>>;
  /** By the `fileName` that asks for one. */
  importTemplates: Record<string, ImportTemplate>;
  searchSource: SearchSource;
  mailVariables: MailVariables;
  /** An account was edited as an account, rather than through its staff record. */
  accountChanged: (tx: Tx, caller: SignedIn, before: Account, after: Account) => Promise<void>;
  /** Someone has made a link that sets this other person's password. */
  resetLinkMade: (tx: Tx, caller: SignedIn, account: Account) => Promise<void>;
  handOver: HandOver;
  /** A person's last day has been recorded, or with no `day`, withdrawn. */
  leavingChanged: (
    tx: Tx,
    caller: SignedIn,
    leaving: { userId: number; day?: string },
  ) => Promise<void>;
  /** For a kind's key: one of its requests has ended. It runs once, in the transaction that ends it. */
  approvalEnded: Record<string, (tx: Tx, services: Services, ending: Ending) => Promise<void>>;
  /** For a kind's key: may this person, who has no part in one of its requests, still open it? */
  mayReadRequestOf: Record<string, (db: Db, user: User, requestId: number) => Promise<boolean>>;
  /** For a kind's key: it is offered only to holders of this permission. */
  permissionToAsk: Record<string, string>;
  /** For a kind's key: beside its applicant, only holders of this can open or administer a request. */
  permissionToOpen: Record<string, string>;
  /** The key of a kind whose requests are not offered for copying. */
  uncopiedKind: string;
  /** For a kind's key: the area's own page for one of its requests. */
  viewPathOf: Record<string, (requestId: number) => string>;
  /** Which days are worked has changed between these two, in this transaction. */
  calendarChanged: (tx: Tx, services: Services, first: string, last: string) => Promise<void>;
  /** A new hire has become this member of staff, in this transaction. */
  joined: (tx: Tx, caller: SignedIn, who: { entryId: number; userId: number }) => Promise<void>;
  /** HR has recorded that a new hire is not coming. */
  notJoining: (tx: Tx, caller: SignedIn, entryId: number) => Promise<void>;
  /** Whether this person's wages for a month are in a payroll run that is locked. */
  isMonthPaid: (db: Db, userId: number, month: string) => Promise<boolean>;
  /** The ids of the restricted systems that this person has been given. */
  systemsOpenTo: (caller: SignedIn) => Promise<number[]>;
  /** Tells people through another app, where one is set up. `key` names the cause. */
  workNotice: (tx: Tx, services: Services, userIds: number[], notice: NewMessage) => Promise<void>;
  /** For `hrm doctor`: tries the feature's own outside services. */
  examine: (patient: Patient) => Promise<Finding[]>;
  /** The access log keeps no visit to, or from, this screen and those below it. */
  unloggedPath: string;
  /** Where the sign-on provider ends its session, given the hint that was stored with ours. */
  providerLogoutUrl: (services: Services, hint?: string) => Promise<string | undefined>;
}

export function hooksOf<Name extends keyof Hooks>(
  modules: readonly Module[],
  name: Name,
): Hooks[Name][] {
  const hooks = modules.map((module) => module.hooks?.[name]);
  return hooks.filter((hook) => hook !== undefined) as Hooks[Name][];
}
