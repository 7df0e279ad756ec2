/** The bundled server's process. The `hrm` command forks it and sends it one order. */
import { setFlagsFromString } from 'node:v8';
import type { ServerOrder, ServerReport } from '@/lib/common/server-process';
import { copyCompany } from './backup-commands';
import { fatalReport, resetPassword, serve } from './commands';
import { examine } from './platform/doctor/examine';
import type { Stop } from './platform/module';
import { modules } from './wiring';

/** A stop that hangs, as on a silent mail server, must not leave the process behind. */
const STOP_DEADLINE_MS = 8000;

/**
 * Left to itself, V8 takes the objects of queries for long-lived ones, and lets them pile up to four
 * times the live heap. A busy server's memory then swings by 200 MB.
 */
const STEADY_MEMORY = '--no-allocation-site-pretenuring --heap-growing-percent=60';

let stopServer: Stop | undefined;
let copying: AbortController | undefined;
let isStopping = false;

function report(message: ServerReport, then?: () => void): void {
  if (process.connected) process.send?.(message, undefined, undefined, () => then?.());
  else then?.();
}

function stop(): void {
  if (isStopping) return;
  isStopping = true;
  // A backup or a restore takes as long as it needs to undo its work, and then ends.
  if (copying) return copying.abort();
  // Start-up is safe to cut short at any point.
  if (!stopServer) process.exit(0);
  setTimeout(() => process.exit(1), STOP_DEADLINE_MS);
  void stopServer().finally(() => process.exit(0));
}

function endWith(answer: ServerReport): void {
  report(answer, () => process.exit(answer.type === 'fatal' ? 1 : 0));
}

async function obey(order: ServerOrder): Promise<void> {
  if (order.type === 'serve') {
    setFlagsFromString(STEADY_MEMORY);
    stopServer = await serve(order.settings, report);
  } else if (order.type === 'reset-password') {
    endWith(await resetPassword(order.settings, order.loginName));
  } else if (order.type === 'doctor') {
    endWith({ type: 'examined', findings: await examine(order.settings, modules) });
  } else {
    copying = new AbortController();
    endWith(await copyCompany(order, copying.signal));
  }
}

process.on('disconnect', stop).on('SIGTERM', stop).on('SIGINT', stop);
process.once('message', (order: ServerOrder) => {
  obey(order).catch((error: unknown) => endWith(fatalReport(error)));
});
// The parent may have gone while this file's imports were loading.
if (!process.connected) stop();
