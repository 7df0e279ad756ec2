import type { Hooks } from '@/hrmserver/platform/hooks';
import { describeChanges, recordEvents } from './history';
import { valuesOf } from './values';

/** The history has a change whichever screen it was made on. */
export const noteAccountChange: Hooks['accountChanged'] = async (tx, caller, before, after) => {
  const { cipher } = caller;
  const changes = await describeChanges(tx, valuesOf(cipher, before), valuesOf(cipher, after));
  if (changes.length === 0) return;
  const leftDeptId = after.deptId === before.deptId ? null : before.deptId;
  await recordEvents(tx, caller, [{ userId: after.id, kind: 'changed', changes, leftDeptId }]);
};
