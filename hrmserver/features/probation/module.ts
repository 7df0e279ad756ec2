import { installKind } from '@/hrmserver/features/approvals/public';
import { handle } from '@/hrmserver/platform/http/route';
import type { Module } from '@/hrmserver/platform/module';
import {
  ASSESS_PROBATION,
  assessProbation,
  getProbation,
  listMyProbations,
  listProbations,
  openProbation,
  PROBATION_PATH,
  saveProbationSummary,
} from '@/lib/contract/probation';
import { assess, probationKind, writeSummary } from './assess';
import { endRequest, followUpProbations, probationHandOver } from './confirm';
import { addDemoProbations } from './demo';
import { openNow } from './open';
import { findMine, findProbations, readProbation } from './read';

export const probationModule: Module = {
  routes: [
    handle(listProbations, (caller) => findProbations(caller, caller.input)),
    handle(listMyProbations, findMine),
    handle(openProbation, (caller) => openNow(caller, caller.input)),
    handle(getProbation, (caller) => readProbation(caller, caller.input)),
    handle(saveProbationSummary, (caller) => writeSummary(caller, caller.input)),
    handle(assessProbation, async (caller) => ({ id: await assess(caller, caller.input) })),
  ],
  menus: [
    {
      key: 'performance.probation',
      parent: 'performance',
      title: { zh: '转正评估', en: 'Probation' },
      path: PROBATION_PATH,
      component: 'organization/probationEvaluation',
      icon: 'badge',
      sort: 30,
      permission: ASSESS_PROBATION,
      roles: ['hr', 'manager'],
    },
  ],
  jobs: [followUpProbations],
  hooks: {
    approvalEnded: { [probationKind.key]: endRequest },
    permissionToAsk: { [probationKind.key]: ASSESS_PROBATION },
    viewPathOf: { [probationKind.key]: (id) => `${PROBATION_PATH}?from=${id}` },
    handOver: probationHandOver,
  },
  install: (services) => installKind(services, probationKind),
  demo: addDemoProbations,
};
