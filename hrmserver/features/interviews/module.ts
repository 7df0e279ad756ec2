import { eq } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { handle } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import type { MenuRoute } from '@/hrmserver/platform/menus/build-routes';
import type { Module } from '@/hrmserver/platform/module';
import type { Locale } from '@/lib/common/locale';
import { MY_INTERVIEWS_PATH, RECRUIT } from '@/lib/contract/interview-words';
import {
  acceptOffer,
  cancelRound,
  createCandidate,
  deleteCandidate,
  findClashes,
  findRepeats,
  getBoard,
  getCandidate,
  giveFeedback,
  listCandidates,
  listMyRounds,
  makeOffer,
  moveCandidate,
  saveRound,
  updateCandidate,
} from '@/lib/contract/interviews';
import { addDemoCandidates } from './demo';
import { candidateErased, eraseDropped, eraseNow } from './erase';
import { remindPanels, findMyRounds, panelHandOver, storeFeedback } from './feedback';
import { findBoard, findCandidatePage, findOtherApplications } from './find-candidates';
import { move } from './move';
import { markHired, markWithdrawn, recordAcceptance, saveOffer } from './offer';
import { openingActions, openingRoutes } from './openings';
import { candidatesChanged, maySeeCandidate } from './policy';
import { readCandidate } from './read-candidate';
import { arrange, cancel, findOverlaps } from './rounds';
import { addCandidate, changeCandidate } from './save-candidate';
import { CANDIDATE_FILE, seats } from './tables';
import { candidateVariables } from './variables';

/** For whoever has been put on a panel, whatever their roles. */
async function panelEntries(db: Db, user: User, locale: Locale): Promise<MenuRoute[]> {
  const held = await db
    .select({ id: seats.roundId })
    .from(seats)
    .where(eq(seats.userId, user.id))
    .limit(1);
  const meta = { title: { zh: '我的面试', en: 'My interviews' }[locale], icon: 'calendar' };
  return held.map(() => ({
    name: 'MyInterviews',
    path: MY_INTERVIEWS_PATH,
    component: 'job/mine',
    hidden: false,
    meta,
  }));
}

export const interviewsModule: Module = {
  routes: [
    ...openingRoutes,
    handle(getBoard, (caller) => findBoard(caller, caller.input)),
    handle(listCandidates, (caller) => findCandidatePage(caller, caller.input)),
    handle(findRepeats, async (caller) => ({
      list: await findOtherApplications(caller, caller.input),
    })),
    handle(getCandidate, (caller) => readCandidate(caller, caller.input.id)),
    handle(createCandidate, (caller) => addCandidate(caller, caller.input)),
    handle(updateCandidate, (caller) => changeCandidate(caller, caller.input)),
    handle(moveCandidate, (caller) => move(caller, caller.input)),
    handle(deleteCandidate, (caller) => eraseNow(caller, caller.input.id)),
    handle(saveRound, (caller) => arrange(caller, caller.input)),
    handle(findClashes, (caller) => findOverlaps(caller, caller.input)),
    handle(cancelRound, (caller) => cancel(caller, caller.input.id)),
    handle(giveFeedback, (caller) => storeFeedback(caller, caller.input)),
    handle(listMyRounds, (caller) => findMyRounds(caller, caller.input)),
    handle(makeOffer, (caller) => saveOffer(caller, caller.input)),
    handle(acceptOffer, (caller) => recordAcceptance(caller, caller.input)),
  ],
  menus: [
    {
      key: 'job',
      title: { zh: '招聘', en: 'Recruiting' },
      path: 'job',
      icon: 'peoples',
      sort: 190,
    },
    {
      key: 'job.candidates',
      parent: 'job',
      title: { zh: '候选人', en: 'Candidates' },
      path: 'candidates',
      component: 'job/candidates',
      icon: 'people',
      sort: 10,
      permission: RECRUIT,
      roles: ['hr', 'recruiter'],
    },
    {
      key: 'job.openings',
      parent: 'job',
      title: { zh: '招聘职位', en: 'Openings' },
      path: 'openings',
      component: 'job/openings',
      icon: 'post',
      sort: 20,
      permission: RECRUIT,
      roles: ['hr', 'recruiter'],
    },
  ],
  live: [candidatesChanged],
  jobs: [eraseDropped, remindPanels],
  auditActions: [...Object.values(openingActions), candidateErased],
  hooks: {
    joined: markHired,
    notJoining: markWithdrawn,
    handOver: panelHandOver,
    mailVariables: candidateVariables,
    mayReadFileOf: { [CANDIDATE_FILE]: maySeeCandidate },
    menuEntriesUnder: { job: panelEntries },
  },
  demo: addDemoCandidates,
};
