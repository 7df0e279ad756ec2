import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { departLeavers } from '@/hrmserver/features/organisation/leaving/depart';
import { MINUTE } from '@/hrmserver/platform/clock';
import { violates } from '@/hrmserver/platform/database/queries';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Client } from '@/hrmserver/testing/client';
import { catchSystemMail, type SystemMail } from '@/hrmserver/testing/system-mail';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { followUpMeetings } from './follow-up';
import { meetings, NO_CLASH } from './tables';
import { expand, firstEvent } from './testing/calendars';

// The clock starts on Monday 2026-03-02 at 09:00, and the tests together move it by under two hours.
needs('postgres')('meetings', () => {
  let server: TestServer, mail: SystemMail;
  let admin: Client, hr: Client, ann: Client, bob: Client, cat: Client;
  let count = 0;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    mail = await catchSystemMail(admin);
    hr = await server.addUser('hr', ['staff', 'hr']);
    [ann, bob, cat] = [
      await server.addUser('ann'),
      await server.addUser('bob'),
      await server.addUser('cat'),
    ];
  });
  afterAll(async () => {
    await server.stop();
    await mail.stop();
  });

  const addRoom = async (more = {}) =>
    (await hr.ok('POST /meetingRoom/create', { name: `Room ${++count}`, seats: 6, ...more })).id;
  const at = (day: string, hours: string) => {
    const [startTime, endTime] = hours.split('-').map((hour) => `2026-${day} ${hour}:00`);
    return { startTime, endTime };
  };
  const asked = (roomId: number, day: string, hours: string, more = {}) => ({
    roomId,
    title: `Meeting ${++count}`,
    ...at(day, hours),
    ...more,
  });
  const book = (who: Client, ...what: Parameters<typeof asked>) =>
    who.ok('POST /meetingOrder/create', asked(...what));
  const get = (who: Client, id: number) => who.ok('GET /meetingOrder/get', { id });
  const update = (who: Client, { id, roomId, title, startTime, endTime }: any, changes: object) =>
    who.call('PUT /meetingOrder/update', { id, roomId, title, startTime, endTime, ...changes });
  const heldIn = async (roomId: number) =>
    (
      await server.db
        .select()
        .from(meetings)
        .where(eq(meetings.roomId, roomId))
        .orderBy(meetings.startsAt)
    ).filter(({ state }) => ['confirmed', 'pending'].includes(state));
  const startsIn = async (roomId: number) =>
    (await heldIn(roomId)).map(({ startsAt }) =>
      server.services.clock.format(startsAt).slice(5, 16),
    );
  const toldTo = async ({ id }: Client) =>
    (await server.db.select().from(messages).where(eq(messages.userId, id))).map(
      ({ title }) => title.en,
    );
  const decide = async (id: number, action: string) =>
    hr.ok('POST /approval/decide', {
      taskId: (await hr.ok('GET /approval/get', { id })).taskId,
      action,
      comment: 'So it is',
    });
  const fromNow = (start: number, end: number) => {
    const { clock } = server.services;
    return {
      startTime: clock.format(clock.after(start * MINUTE)),
      endTime: clock.format(clock.after(end * MINUTE)),
    };
  };

  test('of 20 simultaneous bookings of one slot, one wins; the next hour is still free', async () => {
    const roomId = await addRoom();
    const tries = Array.from({ length: 20 }, (_, n) =>
      [ann, bob, cat][n % 3]!.call(
        'POST /meetingOrder/create',
        asked(roomId, '03-03', '10:00-11:00'),
      ),
    );
    const replies = await Promise.all(tries);
    expect(replies.filter(({ errno }) => errno === 0)).toHaveLength(1);
    expect(
      replies.filter(({ errmsg }) => errmsg.endsWith('is already booked for 10:00–11:00')),
    ).toHaveLength(19);
    await book(bob, roomId, '03-03', '11:00-12:00');
    expect(await startsIn(roomId)).toEqual(['03-03 10:00', '03-03 11:00']);
  });

  test('the database refuses a clash by any change that goes round the product', async () => {
    const [roomId, otherId] = [await addRoom(), await addRoom()];
    const first = await book(ann, roomId, '03-03', '10:00-11:00');
    const cancelled = await book(ann, roomId, '03-03', '11:00-12:00');
    await ann.ok('POST /meetingOrder/cancel', cancelled);
    await book(ann, roomId, '03-03', '11:00-12:00');
    const elsewhere = await book(ann, otherId, '03-03', '10:30-10:45');
    for (const [{ id }, change] of [
      [first, { endsAt: sql`ends_at + interval '1 second'` }],
      [elsewhere, { roomId }],
      [cancelled, { state: 'pending' }],
    ]) {
      const error = await server.db
        .update(meetings)
        .set(change)
        .where(eq(meetings.id, id))
        .catch((thrown) => thrown);
      expect(violates(error, NO_CLASH)).toBe(true);
    }
  });

  test('a move ignores the meeting itself, keeps what is left out, and on a clash keeps the old slot', async () => {
    const roomId = await addRoom();
    const meeting = await book(ann, roomId, '03-04', '10:00-11:00', {
      attendeeIds: [bob.id],
      agenda: 'Plans',
    });
    await book(cat, roomId, '03-04', '12:00-13:00');
    await bob.ok('POST /meetingOrder/reply', { id: meeting.id, reply: 'accepted' });
    expect((await update(ann, meeting, at('03-04', '10:30-11:30'))).data).toMatchObject({
      agenda: 'Plans',
      attendees: [{ name: 'ann' }, { name: 'bob', reply: 'none' }],
    });
    expect(await update(ann, meeting, at('03-04', '10:30-12:01'))).toMatchObject({ errno: -1 });
    expect(await update(ann, meeting, { version: meeting.version })).toMatchObject({ errno: 504 });
    expect(await get(ann, meeting.id)).toMatchObject(at('03-04', '10:30-11:30'));
  });

  test.each([
    [at('03-03', '11:00-10:00'), 'It must end after it starts'],
    [at('03-01', '10:00-11:00'), 'That time has passed'],
    [at('03-03', '07:30-08:30'), 'is open from 08:00 to 22:00'],
    [at('03-03', '10:00-13:01'), '180 minutes at most'],
    [{ endTime: '2026-03-04 09:00:00' }, "can't run past midnight"],
    [
      { startTime: '2027-03-04 10:00', endTime: '2027-03-04 11:00' },
      'can be booked up to 2027-03-03',
    ],
    [{ repeat: 'weekly' }, 'The series must end on a day'],
    [{ attendeeIds: [99_999] }, 'has left'],
    [{ link: 'javascript:alert(1)' }, 'http'],
  ])('%j is refused with its cause', async (fields, cause) => {
    const roomId = await addRoom({ longestMinutes: 180 });
    expect(
      await ann.call('POST /meetingOrder/create', asked(roomId, '03-03', '10:00-11:00', fields)),
    ).toMatchObject({
      errno: 402,
      errmsg: expect.stringContaining(cause),
    });
    expect(await heldIn(roomId)).toEqual([]);
  });

  test('a series knows holidays and make-up days, lists its clashes, and can skip them', async () => {
    const roomId = await addRoom();
    await book(cat, roomId, '05-07', '10:30-11:30');
    const wanted = asked(roomId, '04-30', '10:00-11:00', {
      repeat: 'workdays',
      until: '2026-05-11',
      attendeeIds: [cat.id],
    });
    expect(await ann.ok('POST /meetingOrder/check', wanted)).toMatchObject({
      count: 5,
      clashes: [{ day: '2026-05-07' }],
    });
    expect((await ann.call('POST /meetingOrder/create', wanted)).errmsg).toContain('(2026-05-07)');
    await ann.ok('POST /meetingOrder/create', { ...wanted, skipsClashes: true });
    // 1 to 5 May are off, and Saturday the 9th is worked.
    expect(
      (await startsIn(roomId))
        .filter((start) => start.endsWith('10:00'))
        .map((start) => start.slice(0, 5)),
    ).toEqual(['04-30', '05-06', '05-08', '05-09', '05-11']);
    const weekly = asked(await addRoom(), '04-24', '10:00-11:00', {
      repeat: 'weekly',
      until: '2026-05-08',
    });
    expect(
      await bob.ok('POST /meetingOrder/check', { ...weekly, attendeeIds: [cat.id] }),
    ).toMatchObject({ count: 2, daysOff: ['2026-05-01'], busy: ['cat'] });
  });

  test('a series is edited as one, following or all, and each keeps its exceptions', async () => {
    const roomId = await addRoom();
    await book(ann, roomId, '06-01', '10:00-11:00', { repeat: 'workdays', until: '2026-06-04' });
    const nth = async (n: number) => get(ann, (await heldIn(roomId))[n]!.id);
    await update(ann, await nth(0), at('06-01', '08:00-09:00'));
    await update(ann, await nth(2), { ...at('06-03', '14:00-15:00'), scope: 'following' });
    await update(ann, await nth(1), { title: 'Renamed', scope: 'all' });
    expect(await startsIn(roomId)).toEqual([
      '06-01 08:00',
      '06-02 10:00',
      '06-03 14:00',
      '06-04 14:00',
    ]);
    expect(new Set((await heldIn(roomId)).map(({ title }) => title))).toEqual(new Set(['Renamed']));

    await update(ann, await nth(2), { ...at('06-04', '14:00-15:00'), scope: 'following' });
    expect((await startsIn(roomId)).slice(2)).toEqual(['06-04 14:00', '06-05 14:00']);
    const onToSaturday = { ...at('06-05', '14:00-15:00'), scope: 'following' };
    expect((await update(ann, await nth(2), onToSaturday)).errmsg).toContain(
      '2026-06-05, 2026-06-06',
    );
    await ann.ok('POST /meetingOrder/cancel', { id: (await nth(1)).id, scope: 'following' });
    expect(await startsIn(roomId)).toEqual(['06-01 08:00']);
  });

  test('invitations arrive by mail, and update and cancel the same event', async () => {
    const [roomId, dan] = [
      await addRoom({ name: '春分', place: '12 层' }),
      await server.addUser('dan'),
    ];
    const next = async (subject: string) => (await mail.nextCalendar('dan@corp.test', subject))!;
    const first = await book(ann, roomId, '04-24', '10:00-11:00', {
      title: '周会',
      repeat: 'weekly',
      until: '2026-05-15',
      attendeeIds: [dan.id],
    });
    const invited = await next('Invitation: 周会');
    expect(invited.method).toBe('REQUEST');
    expect(
      expand(invited.content).map(({ start, location }) => [start.toISOString(), location]),
    ).toEqual(
      ['04-24', '05-08', '05-15'].map((day) => [`2026-${day}T02:00:00.000Z`, '春分 · 12 层']),
    );

    const [, second, third] = await heldIn(roomId);
    await update(ann, await get(ann, second!.id), at('05-08', '15:00-16:00'));
    const changed = await next('Meeting changed');
    expect(expand(changed.content)[1]!.start.toISOString()).toBe('2026-05-08T07:00:00.000Z');
    await ann.ok('POST /meetingOrder/cancel', { id: third!.id });
    const oneGone = await next('Meeting cancelled');
    expect(String(firstEvent(oneGone.content).getFirstPropertyValue('recurrence-id'))).toBe(
      '2026-05-15T10:00:00',
    );
    await update(ann, first, { attendeeIds: [], scope: 'all' });
    const allGone = await next('Meeting cancelled');
    expect(firstEvent(allGone.content).hasProperty('recurrence-id')).toBe(false);

    const events = [invited, changed, oneGone, allGone].map(({ content }) => firstEvent(content));
    expect([oneGone.method, allGone.method]).toEqual(['CANCEL', 'CANCEL']);
    expect(new Set(events.map((event) => event.getFirstPropertyValue('uid'))).size).toBe(1);
    expect(events.map((event) => event.getFirstPropertyValue('sequence'))).toEqual([1, 2, 3, 4]);
    expect(await toldTo(dan)).toHaveLength(4);
  });

  test('a private meeting is only "busy" to everyone else, and stays out of search', async () => {
    const roomId = await addRoom();
    const { id } = await book(ann, roomId, '03-05', '10:00-11:00', {
      title: 'Secret merger',
      isPrivate: true,
      attendeeIds: [bob.id],
      agenda: 'Secret',
    });
    for (const outsider of [cat, hr, admin]) {
      const { list } = await outsider.ok('GET /meetingOrder/timeline', {
        day: '2026-03-02',
        days: 7,
      });
      expect(list.find((one: any) => one.id === id)).toMatchObject({
        ...at('03-05', '10:00-11:00'),
        title: '',
        organiserName: '',
      });
      expect(JSON.stringify(await get(outsider, id))).not.toMatch(/Secret|ann|bob/);
    }
    expect(JSON.stringify(await hr.ok('GET /meetingRoom/affected', { id: roomId }))).not.toMatch(
      /Secret|ann/,
    );
    expect(await get(bob, id)).toMatchObject({ title: 'Secret merger' });
    await book(ann, roomId, '03-05', '11:00-12:00', { title: 'Open merger' });
    expect((await ann.ok('GET /search', { keyword: 'merger' })).list).toMatchObject([
      { hits: [{ title: 'Open merger' }] },
    ]);
  });

  test('a room that needs approval is held meanwhile, and asks again for any time that it was not given', async () => {
    const [roomId, plainId] = [await addRoom({ needsApproval: true }), await addRoom()];
    const meeting = await book(ann, roomId, '03-06', '10:00-12:00');
    expect(meeting.state).toBe('pending');
    expect(
      await bob.call('POST /meetingOrder/create', asked(roomId, '03-06', '11:00-13:00')),
    ).toMatchObject({ errno: -1 });
    await decide(meeting.requestId, 'return');
    expect((await update(ann, meeting, { title: 'With reasons' })).data).toMatchObject({
      requestId: meeting.requestId,
      isReturned: false,
    });
    await decide(meeting.requestId, 'approve');
    expect((await update(ann, meeting, at('03-06', '10:00-11:00'))).data.state).toBe('confirmed');

    const longer = (await update(ann, meeting, at('03-06', '10:00-12:00'))).data;
    expect(longer.state).toBe('pending');
    expect((await update(ann, longer, { roomId: plainId })).data.state).toBe('confirmed');
    expect(await ann.ok('GET /approval/get', { id: longer.requestId })).toMatchObject({
      status: 'cancelled',
    });
    await decide((await update(ann, longer, { roomId })).data.requestId, 'reject');
    expect([(await get(ann, meeting.id)).state, await heldIn(roomId)]).toEqual(['rejected', []]);
  });

  test('resubmitting one meeting of a returned series gets only that one approved', async () => {
    const roomId = await addRoom({ needsApproval: true });
    const first = await book(ann, roomId, '07-06', '10:00-11:00', {
      repeat: 'weekly',
      until: '2026-07-20',
    });
    await decide(first.requestId, 'return');
    await decide((await update(ann, first, {})).data.requestId, 'approve');
    const held = await heldIn(roomId);
    expect(held.map(({ state }) => state)).toEqual(['confirmed', 'pending', 'pending']);
    expect(
      (await update(ann, await get(ann, held[1]!.id), { scope: 'following' })).data,
    ).toMatchObject({ requestId: first.requestId, isReturned: false });
  });

  test('an approval and a cancellation at once leave the room free', async () => {
    const roomId = await addRoom({ needsApproval: true });
    for (const day of ['03-09', '03-10', '03-11', '03-12']) {
      const { id, requestId } = await book(ann, roomId, day, '10:00-11:00');
      const { taskId } = await hr.ok('GET /approval/get', { id: requestId });
      const [decided] = await Promise.all([
        hr.call('POST /approval/decide', { taskId, action: 'approve' }),
        ann.ok('POST /meetingOrder/cancel', { id }),
      ]);
      expect(decided.errno).not.toBe(502);
    }
    expect(await heldIn(roomId)).toEqual([]);
  });

  test('closing a room cancels its bookings, tells their people and keeps it shut', async () => {
    const roomId = await addRoom({ seats: 300, equipment: ['video'] });
    const { title } = await book(bob, roomId, '03-17', '10:00-11:00');
    await book(bob, roomId, '03-19', '10:00-11:00');
    const free = async (day: string) =>
      (
        await ann.ok('POST /meetingRoom/free', {
          ...at(day, '14:00-15:00'),
          seats: 200,
          equipment: ['video'],
        })
      ).list.length;
    await hr.ok('POST /meetingRoom/close', {
      id: roomId,
      firstDay: '2026-03-16',
      lastDay: '2026-03-18',
      reason: 'Painting',
    });
    expect(await toldTo(bob)).toContain(`Meeting cancelled: ${title}`);
    expect(
      (await ann.call('POST /meetingOrder/create', asked(roomId, '03-18', '10:00-11:00'))).errmsg,
    ).toContain('closed: Painting');
    expect([await free('03-18'), await free('03-19')]).toEqual([0, 1]);
    await hr.ok('POST /meetingRoom/close', { id: roomId, reason: 'Given up' });
    expect([await heldIn(roomId), await free('03-19')]).toEqual([[], 0]);
    expect((await hr.call(`POST /meetingRoom/delete/${roomId}`)).errmsg).toContain(
      'close it instead',
    );
  });

  test('people are reminded and check in; ending early frees the room; attendees then rate it once', async () => {
    const roomId = await addRoom();
    const meeting = await book(ann, roomId, '03-02', '', {
      ...fromNow(20, 80),
      attendeeIds: [bob.id, cat.id],
    });
    const { id } = meeting;
    const rating = { id, purpose: 5, pace: 4, outcome: 4, comment: 'Good' };
    expect(await bob.call('POST /meetingOrder/checkIn', { id })).toMatchObject({ errno: -1 });
    await cat.ok('POST /meetingOrder/reply', { id, reply: 'declined' });
    server.advance(10 * MINUTE);
    await followUpMeetings.run(server.services);
    await followUpMeetings.run(server.services);
    const reminders = async (who: Client) =>
      (await toldTo(who)).filter((title) => title === `Starting soon: ${meeting.title}`).length;
    expect([await reminders(bob), await reminders(cat)]).toEqual([1, 0]);
    await bob.ok('POST /meetingOrder/checkIn', { id });
    expect((await bob.ok('GET /meetingOrder/mine', { view: 'today' })).list).toMatchObject([
      { id, reply: 'accepted' },
    ]);

    server.advance(20 * MINUTE);
    expect(await bob.call('POST /meetingStrategy/evaluate', rating)).toMatchObject({ errno: -1 });
    expect((await update(ann, meeting, fromNow(5, 50))).errmsg).toContain('has begun');
    await ann.ok('POST /meetingOrder/end', { id });
    await book(cat, roomId, '03-02', '', fromNow(0, 30));
    const tries = await Promise.all(
      [bob, bob, cat, ann].map((who) => who.call('POST /meetingStrategy/evaluate', rating)),
    );
    expect(tries.map(({ errno }) => errno).sort()).toEqual([-1, 0, 506, 506]);
    const result = await ann.ok('GET /meetingEvaluate/result', { id });
    expect(result).toMatchObject({
      raters: 1,
      couldRate: 1,
      means: { pace: 4, all: 4.3 },
      comments: ['Good'],
    });
    const { rooms, byHour } = await hr.ok('GET /meetingRoom/use', { month: '2026-03' });
    expect(rooms.find((room: any) => room.id === roomId)).toMatchObject({
      meetings: 2,
      hours: 0.7,
      percent: 0.2,
      meanPeople: 1.5,
    });
    expect(byHour.slice(8, 10)).toEqual([0, 2]);
  });

  test('a meeting that has begun is not put back into approval, and one ended at once leaves no trace', async () => {
    const meeting = await book(
      ann,
      await addRoom({ needsApproval: true }),
      '03-02',
      '',
      fromNow(0, 30),
    );
    await decide(meeting.requestId, 'approve');
    expect((await update(ann, meeting, fromNow(0, 45))).errmsg).toContain("can't be extended");
    await ann.ok('POST /meetingOrder/end', meeting);
    expect(await heldIn(meeting.roomId)).toEqual([]);
  });

  test('a room is released when nobody comes, if it is set to be', async () => {
    const made = [];
    for (const releaseMinutes of [10, 10, 0])
      made.push(await book(ann, await addRoom({ releaseMinutes }), '03-02', '', fromNow(0, 60)));
    await ann.ok('POST /meetingOrder/checkIn', made[1]);
    for (const [minutes, state] of [
      [9, 'running'],
      [1, 'released'],
    ] as const) {
      server.advance(minutes * MINUTE);
      await followUpMeetings.run(server.services);
      expect(await Promise.all(made.map(async ({ id }) => (await get(ann, id)).state))).toEqual([
        state,
        'running',
        'running',
      ]);
    }
  });

  test('the summary needs a right, and says the same whether or not there is one', async () => {
    const { id } = await book(ann, await addRoom(), '03-20', '10:00-11:00', {
      title: 'Q1 / plans?',
      attendeeIds: [bob.id],
    });
    const summary = (who: Client, title = 'Q1-plans-') =>
      who.call('GET /meetingOrder/summary', { selectDate: '2026-03-20', title });
    await bob.ok('PUT /meetingOrder/minutes', { id, edition: 0, minutes: 'We agreed' });
    expect(
      await ann.call('PUT /meetingOrder/minutes', { id, edition: 0, minutes: 'Lost' }),
    ).toMatchObject({ errno: 504 });
    await bob.ok('POST /meetingAction/save', {
      meetingId: id,
      title: 'Write it up',
      ownerId: cat.id,
    });
    expect(await summary(admin)).toEqual(await summary(admin, 'No such meeting'));
    expect((await cat.ok('GET /meetingAction/mine')).list).toMatchObject([
      { title: 'Write it up', mayTick: true },
    ]);
    expect(await bob.call('PUT /meetingOrder/share', { id, sharing: 'everyone' })).toMatchObject({
      errno: 506,
    });
    for (const [sharing, errnos] of [
      ['chosen', [0, 506]],
      ['everyone', [0, 0]],
      ['attendees', [506, 506]],
    ] as const) {
      await ann.ok('PUT /meetingOrder/share', { id, sharing, readerIds: [cat.id] });
      expect([(await summary(cat)).errno, (await summary(hr)).errno]).toEqual(errnos);
    }
    expect((await summary(bob)).data.list).toMatchObject([
      { minutes: 'We agreed', items: [{ ownerName: 'cat' }] },
    ]);
  });

  test("a leaver's meetings pass to their successor, but for private ones", async () => {
    const [roomId, eve] = [await addRoom(), await server.addUser('eve')];
    const open = await book(eve, roomId, '03-23', '10:00-11:00', { attendeeIds: [bob.id] });
    await book(eve, roomId, '03-23', '11:00-12:00', { isPrivate: true });
    await admin.ok('POST /staff/leave', {
      id: eve.id,
      leaveDate: '2026-03-01',
      leaveReason: 'resigned',
      successorId: cat.id,
    });
    await departLeavers.run(server.services);
    expect(await startsIn(roomId)).toEqual(['03-23 10:00']);
    expect((await get(cat, open.id)).attendees).toMatchObject([
      { name: 'cat', isOrganiser: true },
      { name: 'bob' },
    ]);
  });
});
