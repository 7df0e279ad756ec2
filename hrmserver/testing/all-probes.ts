import { diskProbes } from '../features/disk/testing/access-probes';
import { grantProbes } from '../features/access-requests/testing/access-probes';
import { approvalProbes } from '../features/approvals/testing/access-probes';
import { checklistProbes } from '../features/checklists/testing/access-probes';
import { claimProbes } from '../features/claims/testing/access-probes';
import { contractProbes } from '../features/contracts/testing/access-probes';
import { evaluationProbes } from '../features/evaluation/testing/access-probes';
import { meetingProbes } from '../features/meetings/testing/access-probes';
import { okrProbes } from '../features/okr/testing/access-probes';
import { payProbes } from '../features/pay/testing/access-probes';
import { probationProbes } from '../features/probation/testing/access-probes';
import { externalMailProbes } from '../features/external-mail/testing/access-probes';
import { interviewProbes } from '../features/interviews/testing/access-probes';
import { jobChangeProbes } from '../features/job-changes/testing/access-probes';
import { leaveProbes } from '../features/leave/testing/access-probes';
import { mailProbes } from '../features/mail/testing/access-probes';
import { readingProbes } from '../features/mail/testing/reading-probes';
import { clickProbes } from '../features/menu-clicks/testing/access-probes';
import { organisationProbes } from '../features/organisation/testing/access-probes';
import { purchaseProbes } from '../features/purchase/testing/access-probes';
import { recordingProbes } from '../features/recordings/testing/access-probes';
import { sealProbes } from '../features/seals/testing/access-probes';
import { secondHandProbes } from '../features/second-hand/testing/access-probes';
import { suggestionProbes } from '../features/suggestions/testing/access-probes';
import { storageProbes } from '../platform/storage/testing/access-probes';
import type { AccessProbes } from './access-probes';

const PROBES = [
  storageProbes,
  recordingProbes,
  approvalProbes,
  grantProbes,
  leaveProbes,
  secondHandProbes,
  claimProbes,
  checklistProbes,
  sealProbes,
  contractProbes,
  purchaseProbes,
  jobChangeProbes,
  interviewProbes,
  suggestionProbes,
  clickProbes,
  diskProbes,
  organisationProbes,
  externalMailProbes,
  mailProbes,
  readingProbes,
  meetingProbes,
  evaluationProbes,
  okrProbes,
  probationProbes,
  payProbes,
];

export type Probes = Awaited<ReturnType<AccessProbes>>;

/** These rely on a company that has no approvers or pay schemes of its own. */
const FOR_AN_EMPTY_COMPANY = [secondHandProbes, sealProbes, payProbes];

export const makeProbes: AccessProbes = async (admin, insider, server) => {
  const probes: Probes = {};
  for (const make of PROBES) {
    if (server.settings.demo && FOR_AN_EMPTY_COMPANY.includes(make)) continue;
    Object.assign(probes, await make(admin, insider, server));
  }
  return probes;
};
