import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { Client } from 'ldapts';
import { startDaemon } from './daemon';
import { eventually, freePort, isListening } from './network';
import { findProgram } from './parts';

export const SUFFIX = 'dc=corp,dc=test';
export const PEOPLE = `ou=people,${SUFFIX}`;
export const LDAP_PASSWORD = 'directory-password';

/** `reader` gets 500 entries at a time and so must page. `limited` gets 2 in all. */
function configuration(folder: string): string {
  const schemas = ['core', 'cosine', 'inetorgperson'];
  return `${schemas.map((name) => `include /etc/ldap/schema/${name}.schema`).join('\n')}
modulepath /usr/lib/ldap
moduleload back_mdb
TLSCertificateFile ${folder}/certificate.pem
TLSCertificateKeyFile ${folder}/key.pem
database mdb
dbnosync
suffix ${SUFFIX}
directory ${folder}/data
rootdn cn=root,${SUFFIX}
rootpw ${LDAP_PASSWORD}
limits dn.exact="cn=reader,${SUFFIX}" size=500 size.prtotal=unlimited
limits dn.exact="cn=limited,${SUFFIX}" size=2
`;
}

export type LdapServer = Awaited<ReturnType<typeof startLdapServer>>;

/** OpenLDAP on loopback, with a certificate that it has signed itself and nobody under `PEOPLE`. */
export async function startLdapServer() {
  const folder = mkdtempSync(`${tmpdir()}/hrm-ldap-`);
  mkdirSync(`${folder}/data`);
  writeFileSync(`${folder}/slapd.conf`, configuration(folder));
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=ldap.corp.test'.split(' ');
  const files = ['-keyout', `${folder}/key.pem`, '-out', `${folder}/certificate.pem`];
  execFileSync('openssl', [...request, '-addext', 'subjectAltName=IP:127.0.0.1', ...files], {
    stdio: 'ignore',
  });

  const [port, tlsPort] = [await freePort(), await freePort()];
  const [url, tlsUrl] = [`ldap://127.0.0.1:${port}`, `ldaps://127.0.0.1:${tlsPort}`];
  const daemon = startDaemon([
    findProgram('slapd')!,
    '-d',
    'none',
    '-f',
    `${folder}/slapd.conf`,
    '-h',
    `${url} ${tlsUrl}`,
  ]);
  await eventually('slapd to listen', () => {
    daemon.assertRunning();
    return isListening(port);
  });

  const root = new Client({ url });
  await root.bind(`cn=root,${SUFFIX}`, LDAP_PASSWORD);
  await root.add(SUFFIX, { objectClass: ['dcObject', 'organization'], o: 'Corp' });
  const addUnit = (dn: string) => root.add(dn, { objectClass: 'organizationalUnit' });
  await addUnit(PEOPLE);
  for (const cn of ['reader', 'limited']) {
    await root.add(`cn=${cn},${SUFFIX}`, {
      objectClass: 'person',
      sn: cn,
      userPassword: LDAP_PASSWORD,
    });
  }

  return {
    url,
    tlsUrl,
    port,
    root,
    certificate: readFileSync(`${folder}/certificate.pem`, 'utf8'),
    addUnit,
    async addPerson(uid: string, attributes: Record<string, string> = {}, under = PEOPLE) {
      const dn = `uid=${uid},${under}`;
      await root.add(dn, { objectClass: 'inetOrgPerson', cn: uid, sn: uid, ...attributes });
      return dn;
    },
    async stop() {
      await root.unbind();
      await daemon.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
