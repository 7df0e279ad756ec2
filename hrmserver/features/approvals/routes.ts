import { handle, type Route } from '@/hrmserver/platform/http/route';
import { Refusal } from '@/hrmserver/platform/refusal';
import { countApprovals } from '@/lib/contract/approval-counts';
import {
  approveTasks,
  commentOnRequest,
  decideTask,
  getRequest,
  getRequestForm,
  listRequests,
  manageRequest,
  nudgeRequest,
  previewRoute,
  submitRequest,
  withdrawRequest,
} from '@/lib/contract/approvals';
import { actOnTask, addComment, manage, nudge, withdraw } from './act';
import { findCounts, findRequests } from './find-requests';
import { readForm, readRequest } from './read-request';
import { preview, submit } from './submit';

export const requestRoutes: Route[] = [
  handle(countApprovals, findCounts),
  handle(listRequests, (caller) => findRequests(caller, caller.input)),
  handle(getRequest, (caller) => readRequest(caller, caller.input.id)),
  handle(getRequestForm, (caller) => readForm(caller, caller.input)),
  handle(previewRoute, async (caller) => ({ list: await preview(caller, caller.input) })),
  handle(submitRequest, async (caller) => ({ id: await submit(caller, caller.input) })),
  handle(decideTask, (caller) => actOnTask(caller, caller.input)),
  handle(commentOnRequest, (caller) => addComment(caller, caller.input.id, caller.input.comment)),
  handle(nudgeRequest, (caller) => nudge(caller, caller.input.id)),
  handle(withdrawRequest, (caller) => withdraw(caller, caller.input.id, caller.input.comment)),
  handle(manageRequest, (caller) => manage(caller, caller.input)),

  handle(approveTasks, async (caller) => {
    const taskIds = [...new Set(caller.input.taskIds)];
    const refusals: string[] = [];
    for (const taskId of taskIds) {
      await actOnTask(caller, { taskId, action: 'approve', comment: caller.input.comment }).catch(
        (error: unknown) => {
          if (!(error instanceof Refusal)) throw error;
          refusals.push(error.text[caller.locale]);
        },
      );
    }
    return { approved: taskIds.length - refusals.length, refusals };
  }),
];
