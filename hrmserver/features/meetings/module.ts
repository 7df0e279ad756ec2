import { installKind } from '@/hrmserver/features/approvals/public';
import { handle } from '@/hrmserver/platform/http/route';
import type { Module } from '@/hrmserver/platform/module';
import {
  deleteActionItem,
  getMeetingRecord,
  getRatings,
  getSummaries,
  linkRecording,
  listMyActionItems,
  rateMeeting,
  saveActionItem,
  saveMinutes,
  shareSummary,
  tickActionItem,
} from '@/lib/contract/meeting-records';
import { getRoomUse } from '@/lib/contract/meeting-rooms';
import { MY_MEETINGS_PATH } from '@/lib/contract/meeting-words';
import {
  cancelMeeting,
  checkBooking,
  checkIn,
  createMeeting,
  endMeeting,
  getMeeting,
  getTimeline,
  listMyMeetings,
  replyToMeeting,
  updateMeeting,
} from '@/lib/contract/meetings';
import { deleteItem, findItemsOf, findMyItems, saveItem, tickItem } from './action-items';
import { endRequest, roomKind } from './approval';
import { arrive, cancel, endNow, reply, roomTakenAction } from './attend';
import { book, change, check } from './book';
import { addDemoMeetings } from './demo';
import { followUpMeetings } from './follow-up';
import { meetingsHandOver } from './hand-over';
import { bookingsChanged, diariesChanged, roomsChanged } from './live';
import { meetingMenus } from './menus';
import { rate, readRatings } from './ratings';
import { findMine, meetingSearch, readMeeting, readTimeline } from './read';
import { link, readRecord, writeMinutes } from './record';
import { readRoomUse } from './room-use';
import { roomActions, roomRoutes } from './rooms';
import { readSummaries, share } from './summary';

export const meetingsModule: Module = {
  routes: [
    ...roomRoutes,
    handle(getRoomUse, (caller) => readRoomUse(caller, caller.input.month)),
    handle(getTimeline, (caller) => readTimeline(caller, caller.input)),
    handle(getMeeting, (caller) => readMeeting(caller, caller.input)),
    handle(listMyMeetings, (caller) => findMine(caller, caller.input)),
    handle(checkBooking, (caller) => check(caller, caller.input)),
    handle(createMeeting, async (caller) =>
      readMeeting(caller, { id: await book(caller, caller.input) }),
    ),
    handle(updateMeeting, async (caller) => {
      await change(caller, caller.input);
      return readMeeting(caller, { id: caller.input.id });
    }),
    handle(cancelMeeting, (caller) => cancel(caller, caller.input)),
    handle(endMeeting, (caller) => endNow(caller, caller.input.id)),
    handle(replyToMeeting, (caller) => reply(caller, caller.input)),
    handle(checkIn, (caller) => arrive(caller, caller.input.id)),
    handle(getMeetingRecord, async (caller) => ({
      ...(await readRecord(caller, caller.input.id)),
      items: await findItemsOf(caller, caller.input.id),
    })),
    handle(saveMinutes, (caller) => writeMinutes(caller, caller.input)),
    handle(linkRecording, (caller) => link(caller, caller.input)),
    handle(shareSummary, (caller) => share(caller, caller.input)),
    handle(getSummaries, (caller) => readSummaries(caller, caller.input)),
    handle(saveActionItem, (caller) => saveItem(caller, caller.input)),
    handle(deleteActionItem, (caller) => deleteItem(caller, caller.input.id)),
    handle(tickActionItem, (caller) => tickItem(caller, caller.input)),
    handle(listMyActionItems, (caller) => findMyItems(caller, caller.input)),
    handle(rateMeeting, (caller) => rate(caller, caller.input)),
    handle(getRatings, (caller) => readRatings(caller, caller.input.id)),
  ],
  menus: meetingMenus,
  live: [roomsChanged, bookingsChanged, diariesChanged],
  jobs: [followUpMeetings],
  auditActions: [...Object.values(roomActions), roomTakenAction],
  hooks: {
    approvalEnded: { [roomKind.key]: endRequest },
    viewPathOf: { [roomKind.key]: (id) => `${MY_MEETINGS_PATH}?request=${id}` },
    handOver: meetingsHandOver,
    searchSource: meetingSearch,
  },
  install: (services) => installKind(services, roomKind),
  demo: addDemoMeetings,
};
