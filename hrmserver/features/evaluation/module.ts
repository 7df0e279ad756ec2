import { handle } from '@/hrmserver/platform/http/route';
import type { Module } from '@/hrmserver/platform/module';
import {
  getSheets,
  listMyEvaluations,
  listToReview,
  respond,
  returnSummary,
  saveReview,
  saveSummary,
} from '@/lib/contract/evaluation';
import {
  addParticipant,
  answerAppeal,
  assignReview,
  calibrate,
  createPlan,
  deletePlan,
  excludeParticipant,
  exportParticipants,
  extendPlan,
  getPlan,
  listParticipants,
  listPlans,
  movePlan,
  remindPlan,
  updatePlan,
} from '@/lib/contract/evaluation-plans';
import {
  EDIT_RULES,
  LIST_RULES,
  MANAGE_EVALUATION,
  MY_EVALUATION_PATH,
  PLANS_PATH,
} from '@/lib/contract/evaluation-words';
import { planActions, sheetActions } from './audit-actions';
import { addDemoPlans } from './demo';
import { evaluationHandOver } from './hand-over';
import { remindAll, remindOfDueDates } from './news';
import { addPerson, adjust, answer, assign, exclude } from './oversee';
import { addPlan, changePlan, moveDates, removePlan } from './plans';
import { requirePlan } from './policy';
import { exportResults, findParticipants, findPlans, readPlan } from './read-plans';
import { findMine, findToReview, readSheets } from './read-sheets';
import { installRule, ruleActions, ruleRoutes } from './rule-routes';
import { move } from './stages';
import { answerResult, sendBack, writeReview, writeSummary } from './take-part';

export const evaluationModule: Module = {
  routes: [
    ...ruleRoutes,
    handle(listPlans, (caller) => findPlans(caller, caller.input)),
    handle(getPlan, (caller) => readPlan(caller, caller.input.id)),
    handle(createPlan, (caller) => addPlan(caller, caller.input)),
    handle(updatePlan, (caller) => changePlan(caller, caller.input)),
    handle(extendPlan, (caller) => moveDates(caller, caller.input)),
    handle(deletePlan, (caller) => removePlan(caller, caller.input.id)),
    handle(movePlan, (caller) => move(caller, caller.input)),
    handle(remindPlan, async (caller) => ({
      count: await remindAll(
        caller.db,
        caller,
        await requirePlan(caller.db, caller.user, caller.input.id),
      ),
    })),
    handle(listParticipants, (caller) => findParticipants(caller, caller.input)),
    handle(exportParticipants, (caller) => exportResults(caller, caller.input)),
    handle(addParticipant, (caller) => addPerson(caller, caller.input)),
    handle(excludeParticipant, (caller) => exclude(caller, caller.input)),
    handle(assignReview, (caller) => assign(caller, caller.input)),
    handle(calibrate, (caller) => adjust(caller, caller.input)),
    handle(answerAppeal, (caller) => answer(caller, caller.input)),
    handle(listMyEvaluations, findMine),
    handle(listToReview, (caller) => findToReview(caller, caller.input)),
    handle(getSheets, async (caller) => ({ list: await readSheets(caller, caller.input) })),
    handle(saveSummary, (caller) => writeSummary(caller, caller.input)),
    handle(saveReview, (caller) => writeReview(caller, caller.input)),
    handle(returnSummary, (caller) => sendBack(caller, caller.input)),
    handle(respond, (caller) => answerResult(caller, caller.input)),
  ],
  menus: [
    {
      key: 'performance',
      title: { zh: '绩效', en: 'Performance' },
      path: 'performance',
      icon: 'chart',
      sort: 210,
    },
    {
      key: 'performance.mine',
      parent: 'performance',
      title: { zh: '我的考核', en: 'My reviews' },
      path: MY_EVALUATION_PATH,
      component: 'organization/myEvaluation',
      icon: 'edit',
      sort: 10,
      forEveryone: true,
    },
    {
      key: 'performance.plans',
      parent: 'performance',
      title: { zh: '考核计划', en: 'Evaluation plans' },
      path: PLANS_PATH,
      component: 'organization/evaluationPlan',
      icon: 'form',
      sort: 40,
      permission: MANAGE_EVALUATION,
      roles: ['hr'],
    },
    {
      key: 'performance.rules',
      parent: 'performance',
      title: { zh: '考核规则', en: 'Evaluation rules' },
      path: '/organization/evaluationRule',
      component: 'organization/evaluationRule',
      icon: 'template',
      sort: 50,
      permission: LIST_RULES,
      roles: ['hr'],
      buttons: [
        { permission: EDIT_RULES, title: { zh: '新增、修改、删除', en: 'Edit' }, roles: ['hr'] },
      ],
    },
  ],
  jobs: [remindOfDueDates],
  auditActions: [ruleActions, planActions, sheetActions].flatMap((group) => Object.values(group)),
  hooks: { handOver: evaluationHandOver },
  install: installRule,
  demo: addDemoPlans,
};
