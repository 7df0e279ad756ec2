import { installKind } from '@/hrmserver/features/approvals/public';
import { handle } from '@/hrmserver/platform/http/route';
import type { Module } from '@/hrmserver/platform/module';
import {
  ASK_JOB_CHANGE,
  cancelJobChange,
  getJobChange,
  getJobChangeForm,
  getPresentJob,
  jobChangePath,
  listJobChanges,
  requestLeaving,
  requestTransfer,
} from '@/lib/contract/job-changes';
import { askForTransfer, askToLeave } from './ask';
import { cancel, endRequest } from './decide';
import { addDemoChanges } from './demo';
import { leavingKind, transferKind } from './kinds';
import { changesHandOver, followLeaving } from './leaving';
import { mayOversee } from './policy';
import { findChanges, readChange } from './read';
import { readForm, readPresentJob } from './read-form';
import { carryOutTransfers } from './transfer';

const forBoth = <Hook>(hook: Hook): Record<string, Hook> => ({
  [transferKind.key]: hook,
  [leavingKind.key]: hook,
});

export const jobChangesModule: Module = {
  routes: [
    handle(getJobChangeForm, (caller) => readForm(caller, caller.input)),
    handle(getPresentJob, (caller) => readPresentJob(caller, caller.input)),
    handle(requestTransfer, async (caller) => ({ id: await askForTransfer(caller, caller.input) })),
    handle(requestLeaving, async (caller) => ({ id: await askToLeave(caller, caller.input) })),
    handle(listJobChanges, (caller) => findChanges(caller, caller.input)),
    handle(getJobChange, (caller) => readChange(caller, caller.input.id)),
    handle(cancelJobChange, (caller) => cancel(caller, caller.input)),
  ],
  menus: [
    {
      key: 'organization.changes',
      parent: 'organization',
      title: { zh: '调动与离职', en: 'Transfers and leaving' },
      path: 'changes',
      component: 'organization/changes',
      icon: 'post',
      sort: 38,
      permission: ASK_JOB_CHANGE,
      roles: ['hr', 'manager'],
    },
  ],
  jobs: [carryOutTransfers],
  hooks: {
    approvalEnded: forBoth(endRequest),
    mayReadRequestOf: forBoth(mayOversee),
    viewPathOf: forBoth(jobChangePath),
    leavingChanged: followLeaving,
    handOver: changesHandOver,
  },
  async install(services) {
    for (const kind of [transferKind, leavingKind]) await installKind(services, kind);
  },
  demo: addDemoChanges,
};
