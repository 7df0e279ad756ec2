import { audit } from '@/hrmserver/platform/audit/audit';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  assignStaff,
  createStaff,
  getStaff,
  getStaffHistory,
  listStaff,
  revealNumber,
  updateOwnRecord,
  updateStaff,
} from '@/lib/contract/staff';
import { staffActions, targetOf } from './audit-actions';
import { findStaffPage, findStaffRecord } from './find-staff';
import { findHistory } from './history';
import { lockPerson, requireReadable, seesPrivate } from './policy';
import { addStaff, assign, changeOwnRecord, changeStaff } from './save-staff';
import { findRecord, valuesOf } from './values';

export const staffRoutes: Route[] = [
  handle(listStaff, (caller) => findStaffPage(caller, caller.input)),
  handle(getStaff, (caller) => findStaffRecord(caller, caller.input.id)),
  handle(createStaff, (caller) => addStaff(caller, caller.input)),
  handle(updateStaff, (caller) => changeStaff(caller, caller.input)),
  handle(assignStaff, (caller) => assign(caller, caller.input)),
  handle(updateOwnRecord, (caller) => changeOwnRecord(caller, caller.input)),

  handle(getStaffHistory, async (caller) => {
    const standing = await requireReadable(caller.db, caller.user, caller.input.id);
    return { list: await findHistory(caller, standing.id, { withPrivate: seesPrivate(standing) }) };
  }),

  handle(revealNumber, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, field } = caller.input;
      const { account } = await lockPerson(tx, caller.user, 'reveal', id);
      await audit(tx, caller, staffActions[field], { target: targetOf(account) });
      return { value: valuesOf(caller.cipher, account, await findRecord(tx, id))[field] };
    }),
  ),
];
