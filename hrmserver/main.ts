/** The bundled server's process. The `hrm` command forks it and sends it one order. */
import type { ServerOrder, ServerReport } from '@/lib/common/server-process';
import { fatalReport, resetPassword, serve } from './commands';
import type { Stop } from './platform/module';

/** A stop that hangs, as on a silent mail server, must not leave the process behind. */
const STOP_DEADLINE_MS = 8000;

let stopServer: Stop | undefined;
let isStopping = false;

function report(message: ServerReport, then?: () => void): void {
  if (process.connected) process.send?.(message, undefined, undefined, () => then?.());
  else then?.();
}

function stop(): void {
  if (isStopping) return;
  isStopping = true;
  // Start-up is safe to cut short at any point.
  if (!stopServer) process.exit(0);
  setTimeout(() => process.exit(1), STOP_DEADLINE_MS);
  void stopServer().finally(() => process.exit(0));
}

async function obey(order: ServerOrder): Promise<void> {
  if (order.type === 'serve') {
    stopServer = await serve(order.settings, report);
  } else {
    const answer = await resetPassword(order.settings, order.loginName);
    report(answer, () => process.exit(answer.type === 'fatal' ? 1 : 0));
  }
}

process.on('disconnect', stop).on('SIGTERM', stop).on('SIGINT', stop);
process.once('message', (order: ServerOrder) => {
  obey(order).catch((error: unknown) => report(fatalReport(error), () => process.exit(1)));
});
// The parent may have gone while this file's imports were loading.
if (!process.connected) stop();
