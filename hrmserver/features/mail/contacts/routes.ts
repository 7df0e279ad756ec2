import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  clearUnusableMark,
  listKnownAddresses,
  listRecentContacts,
  listStaffAddresses,
  listUnusableAddresses,
} from '@/lib/contract/mail-contacts';
import { findKnownAddresses, findRecentContacts, findStaffAddresses } from './address-book';
import { clearMark, findUnusable } from './unusable';

export const contactRoutes: Route[] = [
  handle(listRecentContacts, (caller) => findRecentContacts(caller, caller.input)),

  handle(listKnownAddresses, findKnownAddresses),

  handle(listStaffAddresses, ({ db }) => findStaffAddresses(db)),

  handle(listUnusableAddresses, async (caller) => {
    const marks = [...(await findUnusable(caller))];
    return {
      list: marks.map(([address]) => address),
      reasons: marks.map(([address, reason]) => ({ address, reason: reason[caller.locale] })),
    };
  }),

  handle(clearUnusableMark, (caller) => clearMark(caller, caller.input.address)),
];
