import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { cancelLeaving, previewLeaving, recordLeaving, rehireStaff } from '@/lib/contract/staff';
import { departIfDue, lockForDeparture } from './depart';
import { lockFor } from './lock-for';
import { storeLeaving, withdrawLeaving } from './record';
import { rehire } from './rehire';

export const leavingRoutes: Route[] = [
  handle(previewLeaving, (caller) =>
    caller.db.transaction(async (tx) => {
      const { account } = await lockFor(tx, caller, 'leave', caller.input.id);
      const list: string[] = [];
      for (const { describe } of hooksOf(caller.modules, 'handOver')) {
        list.push(...(await describe(tx, account.id, caller)).map((line) => line[caller.locale]));
      }
      return { list };
    }),
  ),

  handle(recordLeaving, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, ...leaving } = caller.input;
      await lockForDeparture(tx);
      const { account } = await lockFor(tx, caller, 'leave', id);
      await storeLeaving(tx, caller, account, leaving);
      await departIfDue(tx, caller, id);
    }),
  ),

  handle(cancelLeaving, (caller) =>
    caller.db.transaction((tx) => withdrawLeaving(tx, caller, caller.input.id)),
  ),

  handle(rehireStaff, (caller) =>
    caller.db.transaction((tx) => rehire(tx, caller, caller.input.id, caller.input.hireDate)),
  ),
];
