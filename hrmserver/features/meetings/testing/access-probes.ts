import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { addRecording } from '../../recordings/testing/access-probes';

export const meetingProbes: AccessProbes = async (admin, insider) => {
  const book = async (organiser: typeof admin, name: string, start: string, end: string) => {
    const { id: roomId } = await admin.ok('POST /meetingRoom/create', { name, seats: 4 });
    const times = { startTime: `2026-03-02 ${start}`, endTime: `2026-03-02 ${end}` };
    const fields = { roomId, title: name, attendeeIds: [insider.id], ...times };
    return { ...fields, id: (await organiser.ok('POST /meetingOrder/create', fields)).id };
  };
  const own = await book(insider, 'Own', '15:00', '16:00');
  const spare = await book(insider, 'Spare', '15:00', '16:00');
  const running = await book(insider, 'Running', '08:45', '10:00');
  const invited = await book(admin, 'Invited', '15:00', '16:00');
  const near = await book(admin, 'Near', '09:10', '10:00');
  const ended = await book(admin, 'Ended', '08:45', '10:00');
  await admin.ok('POST /meetingOrder/end', ended);
  await admin.ok('PUT /meetingOrder/minutes', { id: ended.id, edition: 0, minutes: 'Said' });
  const item = { meetingId: ended.id, title: 'Do it', ownerId: insider.id };
  const [kept, deleted] = [
    await admin.ok('POST /meetingAction/save', item),
    await admin.ok('POST /meetingAction/save', item),
  ];
  const { id: recordingId } = await addRecording(admin);
  return {
    'PUT /meetingOrder/update': { fields: own },
    'POST /meetingOrder/cancel': { fields: { id: spare.id }, isOpenToHr: true },
    'POST /meetingOrder/end': { fields: { id: running.id }, isOpenToHr: true },
    'POST /meetingOrder/reply': { fields: { id: invited.id, reply: 'accepted' } },
    'POST /meetingOrder/checkIn': { fields: { id: near.id } },
    'GET /meetingOrder/record': { fields: { id: ended.id } },
    'PUT /meetingOrder/minutes': { fields: { id: invited.id, edition: 0, minutes: 'Said' } },
    'PUT /meetingOrder/share': { fields: { id: own.id, sharing: 'attendees' } },
    'PUT /meetingOrder/recording': { fields: { id: ended.id, recordingId, isLinked: true } },
    'GET /meetingOrder/summary': { fields: { selectDate: '2026-03-02', title: 'Ended' } },
    'POST /meetingAction/save': { fields: item },
    'POST /meetingAction/delete': { fields: deleted },
    'PUT /meetingAction/tick': { fields: { ...kept, isDone: true } },
    'POST /meetingStrategy/evaluate': { fields: { id: ended.id, purpose: 5, pace: 4, outcome: 3 } },
    'GET /meetingEvaluate/result': { fields: { id: ended.id }, insider: admin },
  };
};
