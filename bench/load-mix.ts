import type { RequestHeaders } from './client';

export interface Person {
  id: number;
  /** Which copy of the demo company they belong to. */
  copy: number;
  headers: RequestHeaders;
  mailbox: string;
  /** From their last look at the inbox. */
  mailIds: number[];
}

export type Ask = <Data>(who: Person, path: string, body?: object) => Promise<Data>;

export interface Office {
  ask: Ask;
  today: string;
  overtimeKindId: number;
  /** `staff` and `manager` of that copy. */
  pairOf(copy: number): { staff: Person; manager: Person };
}

type Move = (who: Person, office: Office) => Promise<unknown>;
type Rows = { list: { id: number; taskId: number }[] };

const get =
  (path: string): Move =>
  (who, { ask }) =>
    ask(who, encodeURI(path));

const readInbox: Move = async (who, { ask }) => {
  const { list } = await ask<Rows>(who, '/moduleTab/emailDataList', { tableName: who.mailbox });
  who.mailIds = list.map(({ id }) => id);
};

const openMail: Move = async (who, office) => {
  const id = who.mailIds.pop();
  if (!id) return readInbox(who, office);
  return office.ask(who, '/moduleTab/emailInfoDetail', { id, tableName: who.mailbox });
};

/** The submission and the approval each queue a mail, and reach the other's socket. */
const askAndApprove: Move = async ({ copy }, { ask, pairOf, overtimeKindId: kindId, today }) => {
  const { staff, manager } = pairOf(copy);
  const values = { day: today, hours: '2', reason: '版本发布' };
  const { id } = await ask<{ id: number }>(staff, '/approval/submit', { kindId, values });
  const task = (await ask<Rows>(manager, '/approval/page')).list.find((row) => row.id === id);
  return ask(manager, '/approval/decide', { taskId: task?.taskId, action: 'approve' });
};

/** What staff's consoles ask for, by its share of 100 moves. */
const SHARES: [share: number, Move][] = [
  [12, (who, { ask }) => ask(who, '/sysOperLog', { menuName: '首页', clickUrl: '/index' })],
  [14, readInbox],
  [8, openMail],
  [9, (who, { ask }) => ask(who, '/moduleTab/emailUnRead', { tableName: who.mailbox })],
  [8, get('/sysMessage/unreadCount')],
  [3, get('/sysMessage/page')],
  [9, get('/approval/page')],
  [4, get('/approval/page?view=mine')],
  [1, askAndApprove],
  [3, get('/leave/account?pool=annual')],
  [2, get('/leave/page')],
  [4, get('/meetingOrder/mine?view=today')],
  [1, (who, { ask, today }) => ask(who, `/meetingOrder/timeline?day=${today}`)],
  [3, get('/checklist/myTasks?limit=4')],
  [3, get('/sysNotice/list?status=1')],
  [3, get('/sysUser')],
  [3, get('/sysMenu/getRouters')],
  [3, get('/emailInfo/userEmailList')],
  [2, get('/sysUser/findUserByDept?limit=20&keyword=沈星')],
  [1, get('/search?keyword=体检')],
  [2, get('/claim/page')],
  [1, get('/pay/slip/mine')],
  [1, get('/contract/mine')],
];

export const MOVES = SHARES.flatMap(([share, move]) => Array.from({ length: share }, () => move));
