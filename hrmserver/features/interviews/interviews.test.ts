import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, like } from 'drizzle-orm';
import { mailTemplates } from '@/hrmserver/features/external-mail/tables';
import { sentMails } from '@/hrmserver/features/mail/public';
import { accountsOn, addMailbox } from '@/hrmserver/features/mail/testing/mail-fixtures';
import { entries } from '@/hrmserver/features/onboarding/tables';
import { departLeavers } from '@/hrmserver/features/organisation/leaving/depart';
import { legalEntities, posts } from '@/hrmserver/features/organisation/public';
import { DAY, HOUR } from '@/hrmserver/platform/clock';
import { configs } from '@/hrmserver/platform/configuration/tables';
import { departments } from '@/hrmserver/platform/directory/tables';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { systemSender } from '@/hrmserver/platform/mailer/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import { files } from '@/hrmserver/platform/storage/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { dayAfter } from '@/lib/common/days';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { eraseDropped } from './erase';
import { remindPanels } from './feedback';
import { candidates } from './tables';

needs('postgres', 'mail')('interviews', () => {
  let server: TestServer, mail: MailServers;
  let admin: Client, recruiter: Client, clerk: Client, mei: Client, lan: Client, writer: Client;
  let openingId: number, job: object;
  let count = 0;
  beforeAll(async () => {
    [server, mail] = await Promise.all([
      startTestServer({ sessionIdleMinutes: 1_000_000 }),
      startMailServers(),
    ]);
    const { db } = server;
    admin = await server.signIn('admin');
    recruiter = (await server.addUser('recruiter', ['recruiter', 'wages'])).speaking('en');
    clerk = await server.addUser('clerk', ['recruiter']);
    [mei, lan, writer] = [
      await server.addUser('mei'),
      await server.addUser('lan'),
      await server.addUser('writer'),
    ];
    const { smtp } = accountsOn(mail);
    const { emailId } = await addMailbox(admin, {
      address: 'hr@corp.test',
      smtp,
      senderIds: [recruiter.id, writer.id],
    });
    await db.update(mailTemplates).set({ mailboxId: emailId });
    await db
      .insert(systemSender)
      .values({ name: 'HR', address: 'system@corp.test', smtp: { ...smtp, password: '' } } as any);
    const idOf = async (table: typeof posts) =>
      (await db.insert(table).values({ name: 'One' }).returning())[0]!.id;
    job = {
      deptId: await idOf(departments as any),
      postId: await idOf(posts),
      entityId: await idOf(legalEntities),
    };
    ({ id: openingId } = await recruiter.ok('POST /job/opening/create', {
      ...job,
      title: '后端工程师',
    }));
  });
  afterAll(() => Promise.all([server.stop(), mail.stop()]));

  const day = (offset: number) => dayAfter(server.services.clock.today(), offset);
  const add = async (more: object = {}): Promise<number> =>
    (
      await recruiter.ok('POST /job/candidate/create', {
        openingId,
        name: `候选人${++count}`,
        email: `c${count}@candidate.example`,
        ...more,
      })
    ).id;
  const read = (id: number, by = recruiter) => by.ok('GET /job/candidate/get', { id });
  const act = async (route: string, id: number, fields = {}, by = recruiter) =>
    by.call(`POST /job/${route}`, { id, version: (await read(id)).version, ...fields });
  const slot = (panel: Client[], more = {}) => ({
    day: day(0),
    time: '14:00',
    minutes: 60,
    panelIds: panel.map(({ id }) => id),
    ...more,
  });
  const arrange = (candidateId: number, panel: Client[], more = {}) =>
    recruiter.call('POST /job/round/save', {
      candidateId,
      title: '技术面',
      place: '第二会议室',
      ...slot(panel, more),
    });
  const say = (by: Client, id: number, comment: string) =>
    by.call('POST /job/round/feedback', { id, verdict: 'yes', comment });
  const offer = (id: number, terms = {}, by = recruiter) =>
    act(
      'offer/save',
      id,
      { answerBy: day(5), terms: { ...job, startDate: day(20), wage: '23456.78', ...terms } },
      by,
    );
  const upload = async () =>
    (await recruiter.ok('POST /storage', formOf({ 'cv.txt': 'A life' }))).url as string;
  const download = async (by: Client, url: string) =>
    (await by.fetch(url.slice(url.indexOf('/storage')))).status;
  const draft = (templateType: string, interviewerId: string, by = recruiter) =>
    by.speaking('zh').ok('POST /email/external/getNeedInfo', { templateType, interviewerId });
  const toldAbout = (id: number) =>
    server.db
      .select()
      .from(messages)
      .where(like(messages.key, `candidate:${id}:%`))
      .orderBy(messages.id);

  test('an interview books its room, moves it and frees it, and knows of meetings', async () => {
    const [admin, member] = [await server.signIn('admin'), await server.addUser('in-room')];
    const { id: roomId } = await admin.ok('POST /meetingRoom/create', { name: '春分', seats: 4 });
    const meet = (hour: number) =>
      member.call('POST /meetingOrder/create', {
        roomId,
        title: 'Own',
        startTime: `${day(1)} ${hour}:00`,
        endTime: `${day(1)} ${hour}:30`,
      });
    const id = await add();
    const inRoom = { roomId, place: '', day: day(1) };
    await meet(14);
    expect(
      (await recruiter.ok('POST /job/round/clashes', slot([member], inRoom))).list,
    ).toHaveLength(1);
    expect((await arrange(id, [member], inRoom)).errmsg).toContain('already booked');
    await arrange(id, [member], { ...inRoom, time: '15:00' });
    const [round] = (await read(id)).rounds;
    expect([round.place, round.roomId, (await meet(15)).errno]).toEqual(['春分', roomId, -1]);
    await arrange(id, [member], { ...inRoom, time: '16:00', id: round.id, version: round.version });
    expect([(await meet(15)).errno, (await meet(16)).errno]).toEqual([0, -1]);
    await recruiter.ok('POST /job/round/cancel', round);
    expect((await meet(16)).errno).toBe(0);
  });

  test('earlier applications are found by phone or address, however they are written', async () => {
    const first = await add({ email: 'Same@Candidate.example', mobile: '199 0000 0001' });
    const repeats = async (fields: object) =>
      (await recruiter.ok('POST /job/candidate/repeats', fields)).list.map(({ id }: any) => id);
    expect(await repeats({ email: 'same@candidate.EXAMPLE' })).toEqual([first]);
    expect(await repeats({ mobile: '+86 19900000001' })).toEqual([first]);
    expect(await repeats({ id: first, mobile: '19900000001' })).toEqual([]);
    const [second, other] = [await add({ email: '', mobile: '19900000001' }), await add()];
    expect((await read(second)).recruiting.repeats).toMatchObject([{ id: first }]);
    const { columns } = await recruiter.ok('GET /job/candidate/board');
    expect(columns[0].list.map(({ id, isRepeat }: any) => [id, isRepeat])).toEqual([
      [other, false],
      [second, true],
      [first, true],
    ]);
  });

  test('a move over a newer one is refused, as is one that skips the offer', async () => {
    const id = await add();
    await act('candidate/move', id, { stage: 'screening' });
    expect((await act('candidate/move', id, { stage: 'rejected', version: 1 })).errmsg).toMatch(
      /Someone else/,
    );
    expect((await act('offer/accept', id)).errmsg).toMatch(
      /can't go from “Screening” to “Accepted”/,
    );
    expect((await recruiter.call('DELETE /job/opening/delete', { id: openingId })).errmsg).toMatch(
      /close it/,
    );
  });

  test('a panel member sees their own candidates and CVs, and no offer', async () => {
    const [cv, otherCv] = [await upload(), await upload()];
    const [id, other] = [
      await add({ files: [cv], note: 'Wants more' }),
      await add({ files: [otherCv] }),
    ];
    const round = (await arrange(id, [mei])).data;
    await offer(id);
    expect(JSON.stringify(await read(id, mei))).not.toMatch(/23456|Wants more|candidate\.example/);
    expect([await download(mei, cv), await download(mei, otherCv)]).toEqual([200, 403]);
    expect((await mei.call('GET /job/candidate/get', { id: other })).errno).toBe(506);
    expect((await mei.ok('GET /job/round/mine')).list).toMatchObject([{ candidateId: id }]);
    await recruiter.ok('POST /job/round/cancel', round);
    expect((await mei.call('GET /job/candidate/get', { id })).errno).toBe(506);
    expect((await mei.ok('GET /job/round/mine')).total).toBe(0);
  });

  test("others' feedback shows only after one's own, which is final", async () => {
    const id = await add();
    const [first, second] = [
      (await arrange(id, [mei, lan, clerk])).data,
      (await arrange(id, [lan], { day: day(1) })).data,
    ];
    const seenBy = async (by: Client) =>
      (await read(id, by)).rounds[0].panel.flatMap(({ comment }: any) => comment ?? []);
    await say(mei, first.id, 'Sound');
    expect([await seenBy(lan), await seenBy(clerk), await seenBy(recruiter)]).toEqual([
      [],
      [],
      ['Sound'],
    ]);
    await say(clerk, first.id, 'Keen');
    await say(lan, first.id, 'Quick');
    expect([await seenBy(lan), await seenBy(mei)]).toEqual([['Quick'], ['Keen', 'Sound', 'Quick']]);
    expect((await say(mei.speaking('en'), first.id, 'Weak')).errmsg).toMatch(/already/);
    expect((await say(lan.speaking('en'), second.id, 'Early')).errmsg).toMatch(/from the day/);
    expect((await arrange(id, [lan, clerk], first)).errmsg).toMatch(/can't be taken off/);
    expect((await recruiter.call('POST /job/round/cancel', first)).errmsg).toMatch(
      /can't be cancelled/,
    );
  });

  test('a clash is an overlap, not a touch, and a panel hears of each change', async () => {
    const [id, at] = [await add(), { day: day(3) }];
    const round = (await arrange(id, [mei], at)).data;
    const clashes = async (more: object) =>
      (await recruiter.ok('POST /job/round/clashes', slot([mei, lan], { ...at, ...more }))).list;
    expect(await clashes({ time: '14:59' })).toEqual([
      { userName: 'mei', start: `${day(3)} 14:00:00`, end: `${day(3)} 15:00:00` },
    ]);
    expect([
      await clashes({ time: '15:00' }),
      await clashes({ time: '13:00' }),
      await clashes(round),
    ]).toEqual([[], [], []]);
    await arrange(id, [mei], { ...at, ...round, time: '16:00' });
    await act('candidate/move', id, { stage: 'withdrawn' });
    expect((await toldAbout(id)).map(({ key }) => key.split(':').at(-1))).toEqual([
      'arranged',
      'changed',
      'cancelled',
    ]);
    expect(await clashes({ time: '16:00' })).toEqual([]);
  });

  test('the three letters have no blanks, reach the candidate and are logged; an outsider gets only blanks', async () => {
    const id = await add({ name: '张<喆>', email: 'bob@corp.test' });
    await arrange(id, [lan], { day: day(4) });
    await offer(id);
    const reference = `candidate-${id}`;
    const letters = await Promise.all(
      ['interview', 'offer', 'refusal'].map((type) => draft(type, reference)),
    );
    expect(letters.map(({ blanks }) => blanks)).toEqual([[], [], []]);
    expect(JSON.stringify(letters)).not.toContain('23456');
    const { subject, content, toPerson } = letters[0];
    await recruiter.ok('POST /email/external/send', {
      subject,
      content,
      toPerson,
      templateType: 'interview',
      interviewerId: reference,
    });
    const received = await mail.waitForMail(
      'bob@corp.test',
      (found) => found.subject === '面试邀请：后端工程师',
    );
    expect(received.text).toMatch(new RegExp(`张<喆>[^]*${day(4)} 14:00–15:00[^]*第二会议室`));
    expect((await read(id)).recruiting.log).toContainEqual(
      expect.objectContaining({
        note: subject,
        mail: { toPerson: 'bob@corp.test', status: 'sent' },
      }),
    );
    for (const blank of [await draft('offer', reference, writer), await draft('offer', String(id))])
      expect(blank).toMatchObject({
        toPerson: '',
        blanks: ['应聘职位', '收件人姓名', '报到日期', '答复期限'],
      });
  });

  test('a wage is stored encrypted, and is neither shown to nor changed by those without the right', async () => {
    const id = await add();
    await offer(id);
    expect(JSON.stringify(await server.db.select().from(candidates))).not.toContain('23456');
    for (const by of [clerk, admin]) expect((await read(id, by)).recruiting.offer.wage).toBe('');
    await offer(id, { wage: '1', workplace: '上海' }, clerk);
    expect((await read(id)).recruiting.offer).toMatchObject({
      wage: '23456.78',
      workplace: '上海',
    });
    expect((await offer(id, { endDate: day(400), probationMonths: 3 })).errmsg).toMatch(
      /2 months of probation/,
    );
    const moved = { openingId, name: '改址', email: 'elsewhere@candidate.example' };
    const readdress = async (by: Client) =>
      by.call('PUT /job/candidate/update', { ...moved, id, version: (await read(id)).version });
    expect((await readdress(clerk)).data.fields).toHaveProperty('email');
    expect((await readdress(recruiter)).errmsg).toBe('OK');
  });

  test('acceptance invites once; dropping out withdraws that, and joining makes them hired', async () => {
    const [id, dropping] = [await add({ mobile: '19900000002' }), await add()];
    await offer(id);
    const both = await Promise.all([
      act('offer/accept', id, { version: 2 }),
      act('offer/accept', id, { version: 2 }),
    ]);
    expect(both.filter(({ errno }) => errno === 0)).toHaveLength(1);
    const made = await server.db.select().from(entries);
    expect(made).toMatchObject([{ mobile: '19900000002', startDate: day(20), state: 'invited' }]);
    expect((await recruiter.call('DELETE /job/candidate/delete', { id })).errmsg).toMatch(
      /has accepted/,
    );

    await offer(dropping);
    await act('offer/accept', dropping);
    const { entry } = (await read(dropping)).recruiting;
    await act('candidate/move', dropping, { stage: 'withdrawn' });
    expect(await server.db.select().from(entries).where(eq(entries.id, entry.id))).toMatchObject([
      { state: 'withdrawn' },
    ]);

    const absent = await add();
    await offer(absent);
    await act('offer/accept', absent);
    const entryId = (await read(absent)).recruiting.entry.id;
    const { version } = await admin.ok(`GET /entry/detail/${entryId}`);
    await admin.ok('POST /entry/end', { id: entryId, version, state: 'noShow', reason: '未报到' });
    expect((await read(absent)).stage).toBe('withdrawn');
    await recruiter.ok('DELETE /job/candidate/delete', { id: absent });

    const hear = hooksOf(server.services.modules, 'joined').at(-1)!;
    await server.db.transaction((tx) =>
      hear(tx, server.services as any, { entryId: made[0]!.id, userId: 1 }),
    );
    expect((await read(id)).stage).toBe('hired');
    expect((await recruiter.ok('GET /job/opening/page')).list[0].filled).toBe(1);
  });

  test("a panel is reminded once before and once after, and a leaver's coming interviews go back to the recruiter", async () => {
    const [id, leaver] = [await add(), await server.addUser('leaver')];
    await arrange(id, [mei], { time: '09:30' });
    await arrange(id, [leaver], { day: day(9) });
    await admin.ok('POST /staff/leave', {
      id: leaver.id,
      leaveDate: day(0),
      accessEnds: 'endOfDay',
    });
    await remindPanels.run(server.services);
    server.advance(16 * HOUR);
    for (const run of [remindPanels, remindPanels, departLeavers]) await run.run(server.services);
    expect(
      (await toldAbout(id)).slice(2).map(({ key, userId }) => [key.split(':').at(-1), userId]),
    ).toEqual([
      ['soon', mei.id],
      ['owed', mei.id],
      ['vacated', recruiter.id],
    ]);
    expect((await read(id)).rounds[1].panel).toEqual([]);
  });

  test('a dropped candidate goes on the day that is shown, with their CV, messages and mail', async () => {
    await server.db
      .update(configs)
      .set({ value: '2' })
      .where(eq(configs.key, 'interviews.keepDays'));
    await admin.ok('DELETE /sysConf/refreshCache');
    const cv = await upload();
    const [id, kept] = [await add({ name: '删除者', files: [cv] }), await add()];
    await arrange(id, [mei]);
    const letter = {
      toPerson: 'bob@corp.test',
      subject: '删除者',
      content: '<p>再见</p>',
      templateType: 'refusal',
    };
    await recruiter.ok('POST /email/external/send', {
      ...letter,
      interviewerId: `candidate-${id}`,
    });
    for (const one of [id, kept]) await act('candidate/move', one, { stage: 'rejected' });
    await act('candidate/move', kept, { stage: 'screening' });
    expect((await read(id)).recruiting.deleteDay).toBe(day(2));
    const [{ blob }] = (await server.db.select().from(files).where(eq(files.ownerId, id))).filter(
      (file) => cv.includes(file.key),
    ) as any;

    const traces = async () => {
      server.advance(DAY);
      await eraseDropped.run(server.services);
      const tables = [candidates, messages, sentMails, outbox, files].map((table) =>
        server.db.select().from(table),
      );
      return (await Promise.all(tables)).map((rows) =>
        new RegExp(`删除者|${blob}`).test(JSON.stringify(rows)),
      );
    };
    expect(await traces()).toEqual([true, true, true, true, true]);
    expect(await traces()).toEqual([false, false, false, false, false]);
    expect((await read(kept)).stage).toBe('screening');
  });
});
