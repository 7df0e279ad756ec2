import { and, desc, eq, inArray } from 'drizzle-orm';
import type { Clock } from '@/hrmserver/platform/clock';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Text } from '@/lib/common/locale';
import type { Design } from '@/lib/contract/approval-design';
import { allSteps } from '@/lib/contract/approval-rules';
import type { Run, World } from './rules/run';
import { events, kinds, tasks, versions, type ApprovalRequest, type Kind } from './tables';
import { worldOf } from './world';

export const REQUEST = { zh: '申请', en: 'request' };

/** A request with all that its rules need. */
export interface Case {
  request: ApprovalRequest;
  kind: Kind;
  design: Design;
  /** Its tasks as they were read. */
  stored: (typeof tasks.$inferSelect)[];
  run: Run;
  world: World;
  /** Set by the decision that is being stored. */
  decider?: SignedIn;
}

export const nameOfKind = ({ name, nameEn }: Pick<Kind, 'name' | 'nameEn'>): Text => ({
  zh: name,
  en: nameEn || name,
});

export const summaryText = ({
  summary,
  summaryEn,
}: Pick<ApprovalRequest, 'summary' | 'summaryEn'>): Text => ({
  zh: summary,
  en: summaryEn || summary,
});

export const numberOf = (id: number): string => `SP${String(id).padStart(6, '0')}`;

export function idInNumber(text: string): number | undefined {
  const digits = /^SP(\d{1,9})$/i.exec(text)?.[1];
  return digits ? Number(digits) : undefined;
}

export async function findVersion(
  db: Db,
  kindId: number,
  number: number,
): Promise<{ kind: Kind; design: Design }> {
  const isVersion = and(eq(versions.kindId, kindId), eq(versions.number, number));
  return only(
    await db
      .select({ kind: kinds, design: versions.design })
      .from(versions)
      .innerJoin(kinds, eq(kinds.id, versions.kindId))
      .where(isVersion),
  );
}

/** It is theirs until it ends, or goes back to its applicant. */
async function findReopener(
  db: Db,
  { id, status, round }: ApprovalRequest,
): Promise<number | undefined> {
  if (status !== 'running' || round < 2) return undefined;
  const [start] = await db
    .select()
    .from(events)
    .where(and(eq(events.requestId, id), inArray(events.kind, ['reopened', 'resubmitted'])))
    .orderBy(desc(events.id))
    .limit(1);
  return start?.kind === 'reopened' ? (start.actorId ?? undefined) : undefined;
}

/** `reopeningId` is whoever is reopening it now, which its events do not say yet. */
export async function openCase(
  db: Db,
  clock: Clock,
  request: ApprovalRequest,
  reopeningId?: number,
): Promise<Case> {
  const reopenerId = reopeningId ?? (await findReopener(db, request));
  const { kind, design } = await findVersion(db, request.kindId, request.versionNumber);
  const stored = await db
    .select()
    .from(tasks)
    .where(eq(tasks.requestId, request.id))
    .orderBy(tasks.id);
  const { applicantId, subjectId, status, round, pass, at, routeKeys } = request;
  const route = allSteps(design.flow).filter(({ key }) => routeKeys.includes(key));
  const run = {
    applicantId,
    subjectId,
    reopenerId,
    status,
    round,
    pass,
    at,
    route,
    tasks: stored.map((task) => ({ ...task })),
    happened: [],
  };
  return {
    request,
    kind,
    design,
    stored,
    run,
    world: worldOf(db, clock, request, kind.adminId, reopenerId),
  };
}
