import { and, eq, or } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, mayOpenRequest } from '@/hrmserver/features/approvals/public';
import { findSealName } from '@/hrmserver/features/seals/public';
import { reaches } from '@/hrmserver/platform/access/data-scope';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { describeFile } from '@/hrmserver/platform/storage/files';
import {
  CONTRACT_ACTIONS,
  EDIT_CONTRACTS,
  LIST_CONTRACTS,
  type ContractAction,
  type contractDetail,
  type ContractTerms,
} from '@/lib/contract/contracts';
import { WAGES } from '@/lib/contract/job-terms';
import { findOwn } from './documents';
import { findFollowers, isDeletable, mayFollow } from './drafts';
import { readRows } from './find';
import { isEndable, isResendable, isResumable, isVoidable } from './handling';
import { requestKindOf } from './kinds';
import { findPerson } from './person';
import {
  bindsUser,
  isEditableBy,
  isShownToSubject,
  mayDraft,
  mayOpen,
  notYours,
  seesWagesOf,
  subjectOf,
} from './policy';
import { factsOf, review } from './review';
import { changesIn } from './rules';
import { findEvents, maySeal } from './sealing';
import { DOCUMENT_FILE, SCAN_FILE } from './store';
import { contracts, forms, templates, type Contract } from './tables';
import { CONTRACT, findComparison, termsOf, type Comparison } from './terms';

type Detail = z.output<typeof contractDetail>;

const MOST_RELATED = { page: 1, limit: 100 };

async function findActions(caller: SignedIn, contract: Contract): Promise<ContractAction[]> {
  const { db, user } = caller;
  const { id, kind, state, userId } = contract;
  const isEditor = await reaches(db, user, EDIT_CONTRACTS, userId);
  const isDrafter = await mayDraft(caller, contract);
  const isEditable = isDrafter && (await isEditableBy(db, user, contract));
  const followers = await findFollowers(db, id);
  const mayScan = isEditor && (!contract.namesWage || (await reaches(db, user, WAGES, userId)));
  const mayExtend = isEditor && !(await findPerson(db, userId)).hasLeft;
  const mayUndo = isEditor && !bindsUser(user, contract);
  const mayDelete =
    isDeletable(contract) && (await db.$count(contracts, eq(contracts.parentId, id))) === 0;
  const allowed: Record<ContractAction, boolean> = {
    submit: isEditable,
    edit: isEditable,
    sign: state === 'signing' && userId === user.id && contract.sealId !== null,
    seal: state === 'sealing' && (await maySeal(db, user, contract)),
    change: mayExtend && mayFollow(contract, followers, 'amendment'),
    renew: mayExtend && mayFollow(contract, followers, kind),
    resend: isEditor && isResendable(contract),
    paper: mayScan && (state === 'signing' || state === 'sealing'),
    scans: mayScan && state === 'done',
    recall: isEditor && state === 'signing',
    end: mayUndo && isEndable(contract, followers),
    resume: mayUndo && (await isResumable(db, contract)),
    void: mayUndo && !mayDelete && (await isVoidable(db, contract)),
    delete: isDrafter && mayDelete,
  };
  return CONTRACT_ACTIONS.filter((action) => allowed[action]);
}

async function findAsking(caller: SignedIn, draft: Contract): Promise<Detail['asking']> {
  const reviewed = await review(caller, draft);
  return {
    kindId: await findKindId(caller.db, requestKindOf(draft).key),
    returnedId: draft.state === 'approving' ? (draft.requestId ?? undefined) : undefined,
    subjectId: subjectOf(caller.user, draft),
    values: factsOf(draft, reviewed).values,
    faults: reviewed.faults.map((text) => text[caller.locale]),
    warnings: reviewed.warnings.map((text) => text[caller.locale]),
    isOpenEndedDue: reviewed.isOpenEndedDue,
  };
}

export async function readContract(
  caller: SignedIn,
  asked: { id?: number; formId?: number },
): Promise<Detail> {
  const { db, user, cipher, clock } = caller;
  const named = asked.formId ? await requireRow(db, forms, CONTRACT, asked.formId) : undefined;
  const contract = await requireRow(db, contracts, CONTRACT, named?.contractId ?? asked.id ?? 0);
  const { id, kind, state, userId, parentId } = contract;
  const requestId = named?.id ?? contract.requestId;
  const isInvolved = requestId !== null && (await mayOpenRequest(db, caller, user, requestId));
  if (!isInvolved && (named || !(await mayOpen(db, caller, user, contract)))) throw notYours();

  const isSuperseded = requestId !== contract.requestId;
  const actions = isSuperseded ? [] : await findActions(caller, contract);
  const isEditable = actions.includes('edit');
  const [isLister, isSubject] = [
    await reaches(db, user, LIST_CONTRACTS, userId),
    userId === user.id,
  ];
  // Those who only approved it see what they were asked, and not what a draft has since become.
  const isLive = !isSuperseded && (isEditable || (state === 'draft' && isLister));
  const form = named ?? (requestId ? await requireRow(db, forms, CONTRACT, requestId) : undefined);
  const { before, after }: Comparison =
    form && !isLive
      ? (JSON.parse(cipher.decrypt(form.comparison)) as Comparison)
      : contract.isImported
        ? { after: termsOf(cipher, contract) }
        : await findComparison(db, cipher, contract);
  const seesWages = await seesWagesOf(db, user, userId);
  const shown = (terms: ContractTerms): ContractTerms =>
    seesWages ? terms : { ...terms, wage: '', probationWage: '' };

  const mayRead = !isSuperseded && (seesWages || !contract.namesWage);
  const isFrozen = !isSuperseded && state !== 'draft' && !isEditable;
  const stages =
    mayRead && isFrozen ? (await findOwn(db, DOCUMENT_FILE, id)).map(describeFile) : [];
  const isRelated = or(eq(contracts.id, parentId ?? 0), eq(contracts.parentId, id));
  const [template] = await db
    .select()
    .from(templates)
    .where(eq(templates.id, contract.templateId ?? 0));
  return {
    ...only(await readRows(caller, eq(contracts.id, id), MOST_RELATED)),
    ...{ seesWages, mayRead, isSuperseded, actions },
    version: contract.version,
    terms: shown(after),
    before: before && shown(before),
    changed: before ? changesIn(kind, before, after) : [],
    note: isSuperseded ? '' : contract.note,
    templateName: template
      ? `${template.name} · v${(isFrozen && contract.edition) || template.edition}`
      : '',
    sealName: await findSealName(db, contract.sealId),
    requestId: isInvolved ? requestId : undefined,
    document: stages.at(-1),
    stages: stages.slice(0, -1),
    scans: mayRead ? (await findOwn(db, SCAN_FILE, id)).map(describeFile) : [],
    frozenHash: isFrozen ? contract.frozenHash : '',
    signedHash: isFrozen ? contract.signedHash : '',
    sealedHash: isFrozen ? contract.sealedHash : '',
    // A signer's reason for declining may speak of the wage.
    events: (await findEvents(db, id)).map((event) => ({
      ...event,
      at: clock.format(event.at),
      detail:
        isSubject || (isLister && (seesWages || event.kind !== 'declined')) ? event.detail : '',
    })),
    related:
      isLister || isSubject
        ? await readRows(
            caller,
            and(isRelated, isLister ? undefined : isShownToSubject(user.id)),
            MOST_RELATED,
          )
        : [],
    asking: isEditable ? await findAsking(caller, contract) : undefined,
  };
}
