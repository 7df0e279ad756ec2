import { whyMissing } from './parts';
import { startCluster, type Cluster } from './postgres-cluster';

declare global {
  var testCluster: Cluster | undefined;
}

export default async function setUp() {
  if (whyMissing('postgres')) return;
  globalThis.testCluster = await startCluster();
  process.env.TEST_CLUSTER_URL = globalThis.testCluster.url;
}
