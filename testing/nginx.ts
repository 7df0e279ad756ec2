import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { startDaemon } from './daemon';
import { eventually, isListening } from './network';
import { findProgram } from './parts';

const SPOOLS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** nginx with these `server` blocks, one of which listens on `port`. It signs its own certificate. */
export async function startNginx(servers: string, port: number) {
  const folder = mkdtempSync(`${tmpdir()}/hrm-nginx-`);
  const [certificateFile, accessLog] = [`${folder}/certificate.pem`, `${folder}/access.log`];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=corp.test'.split(' ');
  const files = ['-keyout', `${folder}/key.pem`, '-out', certificateFile];
  execFileSync('openssl', [...request, '-addext', 'subjectAltName=IP:127.0.0.1', ...files], {
    stdio: 'ignore',
  });
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off;
    master_process off;
    pid ${folder}/nginx.pid;
    events {}
    http {
      access_log ${accessLog};
      ${SPOOLS.map((name) => `${name}_temp_path ${folder}/${name};`).join('\n')}
      ssl_certificate ${certificateFile};
      ssl_certificate_key ${folder}/key.pem;
      ${servers}
    }`,
  );

  const daemon = startDaemon([
    findProgram('nginx')!,
    '-e',
    'stderr',
    '-p',
    folder,
    '-c',
    'nginx.conf',
  ]);
  await eventually('nginx to listen', () => {
    daemon.assertRunning();
    return isListening(port);
  });
  return {
    folder,
    certificateFile,
    accessLog,
    async stop() {
      await daemon.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
