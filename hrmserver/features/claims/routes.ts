import { and, eq } from 'drizzle-orm';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  cancelBatch,
  confirmBatch,
  createBatches,
  failPayment,
  getBankSheet,
  getBatch,
  listBatches,
  renewPayee,
  repayAdvance,
  voidClaim,
} from '@/lib/contract/claim-payments';
import {
  exportClaims,
  getClaim,
  getClaimDesk,
  getClaimForm,
  listClaims,
  reviewClaim,
  submitAdvance,
  submitClaim,
} from '@/lib/contract/claims';
import { askForAdvance, claimExpenses } from './ask';
import { bankSheet } from './bank-sheet';
import { findEntities } from './claimant';
import { makeVoid, repay, takeCurrentAccount } from './correct';
import { exportLines } from './export-claims';
import { batchesInScope, findBatches, readBatch } from './find-batches';
import { findClaims, inView, sumPayable } from './find-claims';
import { cancel, confirm, fail, makeBatches } from './pay';
import { readClaim, readForm } from './read-claim';
import { review } from './review';
import { batches, claims } from './tables';

export const claimRoutes: Route[] = [
  handle(getClaimForm, (caller) => readForm(caller, caller.input)),
  handle(submitClaim, async (caller) => ({ id: await claimExpenses(caller, caller.input) })),
  handle(submitAdvance, async (caller) => ({ id: await askForAdvance(caller, caller.input) })),
  handle(listClaims, (caller) => findClaims(caller, caller.input)),
  handle(getClaim, (caller) => readClaim(caller, caller.input.id)),
  handle(reviewClaim, (caller) => review(caller, caller.input)),
  handle(exportClaims, (caller) => exportLines(caller, caller.input)),

  handle(getClaimDesk, async (caller) => {
    const { db } = caller;
    return {
      review: await db.$count(claims, await inView(caller, 'review')),
      ...(await sumPayable(caller)),
      batches: await db.$count(batches, and(eq(batches.state, 'open'), batchesInScope(caller))),
      entities: await findEntities(db),
    };
  }),

  handle(createBatches, async (caller) => ({ ids: await makeBatches(caller, caller.input.ids) })),
  handle(listBatches, (caller) => findBatches(caller, caller.input)),
  handle(getBatch, (caller) => readBatch(caller, caller.input.id)),
  handle(getBankSheet, (caller) => bankSheet(caller, caller.input.id)),
  handle(confirmBatch, (caller) => confirm(caller, caller.input)),
  handle(cancelBatch, (caller) => cancel(caller, caller.input.id)),
  handle(failPayment, (caller) => fail(caller, caller.input)),
  handle(renewPayee, (caller) => takeCurrentAccount(caller, caller.input.id)),
  handle(voidClaim, (caller) => makeVoid(caller, caller.input.id, caller.input.reason)),
  handle(repayAdvance, (caller) => repay(caller, caller.input)),
];
