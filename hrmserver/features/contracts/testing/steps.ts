import type { Client } from '@/hrmserver/testing/client';

/** Approves each step that waits for this person. */
export async function approve(by: Client, id: number, action = 'approve') {
  const { taskId } = await by.ok('GET /approval/get', { id });
  await by.ok('POST /approval/decide', { taskId, action, comment: '好' });
}

/** Saves a draft from what the form offers, and resolves to its id. */
export async function draft(by: Client, asked: object, changes: object = {}): Promise<number> {
  const { values } = await by.ok('GET /contract/form', asked);
  return (await by.ok('POST /contract/save', { ...values, ...changes })).id;
}
