import { and, eq, type SQL } from 'drizzle-orm';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import type { Module } from '@/hrmserver/platform/module';
import type { SearchSource } from '@/hrmserver/platform/search/source';
import { addDemoRecordings } from './demo';
import { findRecordings, mayHear, RECORDING } from './find-recordings';
import { recordingRoutes } from './routes';
import { recordings } from './tables';

const TITLE = { zh: '会议录音', en: 'Recordings' };

const searchSource: SearchSource = {
  key: 'recordings',
  label: TITLE,
  icon: 'microphone',
  async find(caller, words, limit) {
    const { list } = await findRecordings(caller, { keyword: words.join(' '), page: 1, limit });
    return list.map((row) => ({
      title: row.originalFileName,
      detail: row.userName,
      time: row.recordTime,
      link: `/meeting/record?id=${row.id}`,
    }));
  },
};

const isPublicOf = (userId: number): SQL | undefined =>
  and(eq(recordings.createdBy, userId), eq(recordings.isPublic, true));

/** Someone must be able to take a public recording down. Private ones stay private. */
const handOver: HandOver = {
  async describe(db, leaverId) {
    const count = await db.$count(recordings, isPublicOf(leaverId));
    const line = {
      zh: `${count} 条公开的会议录音将转给交接人`,
      en: `Public recordings pass to the successor: ${count}`,
    };
    return count > 0 ? [line] : [];
  },
  async run(tx, _services, { leaverId, successorId }) {
    if (successorId)
      await tx.update(recordings).set({ createdBy: successorId }).where(isPublicOf(leaverId));
  },
};

export const recordingsModule: Module = {
  routes: recordingRoutes,
  menus: [
    {
      key: 'office.recordings',
      parent: 'office',
      title: TITLE,
      path: '/meeting/record',
      component: 'meeting/record',
      icon: 'microphone',
      sort: 20,
      forEveryone: true,
    },
  ],
  hooks: { mayReadFileOf: { [RECORDING]: mayHear }, searchSource, handOver },
  demo: addDemoRecordings,
};
