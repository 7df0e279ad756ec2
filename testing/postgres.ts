import { randomBytes } from 'node:crypto';
import { runSql } from './postgres-cluster';

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

/** An empty database on the cluster that this Jest run started. Use under `needs('postgres')`. */
export async function createTestDatabase(): Promise<TestDatabase> {
  const clusterUrl = process.env.TEST_CLUSTER_URL;
  if (!clusterUrl) throw new Error("No PostgreSQL is running; put the test in needs('postgres')");

  const name = `test_${randomBytes(8).toString('hex')}`;
  await runSql(clusterUrl, `create database ${name}`);
  return {
    url: new URL(name, clusterUrl).href,
    drop: () => runSql(clusterUrl, `drop database if exists ${name} with (force)`),
  };
}
