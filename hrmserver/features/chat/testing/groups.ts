import type { Client } from '@/hrmserver/testing/client';
import type { TestRobot } from './robots';

/** Adds a robot's group, and gives it as the list shows it. */
export async function addGroup(hr: Client, groupName: string, robot: TestRobot) {
  const { service, token: wxToken, secret } = robot;
  const { id } = await hr.ok('POST /noticeGroup/create', { groupName, service, wxToken, secret });
  return hr.ok('GET /noticeGroup/get', { id });
}
