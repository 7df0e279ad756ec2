export const MAIL_ACCOUNTS = ['hr@corp.test', 'bob@corp.test', 'system@corp.test'];
export const MAIL_PASSWORD = 'mailbox-password';

/** Postfix answers 450 for this recipient, and 550 for any that has no account. */
export const BUSY_ADDRESS = 'busy@corp.test';

/** Postfix takes mail for this one, and bounces it when Dovecot has no such user. */
export const GONE_ADDRESS = 'gone@corp.test';

export interface DovecotOptions {
  imapPort: number;
  /** Speaks TLS there, and offers STARTTLS on `imapPort`, with `certificate.pem` in the folder. */
  tlsPort?: number;
  /** Like NetEase's servers. */
  withoutIdle?: boolean;
}

export function dovecotConfig(folder: string, options: DovecotOptions): string {
  const { imapPort, tlsPort, withoutIdle } = options;
  const tls = `ssl = yes\nssl_cert = <${folder}/certificate.pem\nssl_key = <${folder}/key.pem`;
  return `
protocols = imap lmtp
listen = 127.0.0.1
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/dovecot.log
mail_location = maildir:${folder}/mail/%u
mail_fsync = never
mail_max_userip_connections = 100

${withoutIdle ? 'imap_capability = IMAP4rev1 ID LITERAL+ UIDPLUS' : ''}
${tlsPort ? tls : 'ssl = no'}
disable_plaintext_auth = no
auth_mechanisms = plain login
auth_failure_delay = 0
passdb {
  driver = passwd-file
  args = ${folder}/passwords
}
userdb {
  driver = static
  args = uid=nobody gid=nogroup home=${folder}/mail/%u
}

service imap-login {
  chroot =
  inet_listener imap {
    port = ${imapPort}
  }
  inet_listener imaps {
    port = ${tlsPort ?? 0}
  }
}
service anvil {
  chroot =
  # Without this socket a wrong password does not slow down the logins that follow it.
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service auth {
  unix_listener sasl {
    mode = 0666
  }
}
`;
}

export function postfixConfig(folder: string): string {
  const owners = [...MAIL_ACCOUNTS, GONE_ADDRESS]
    .map((address) => `${address}=${address}`)
    .join(', ');
  return `
compatibility_level = 3.6
myhostname = mx.corp.test
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
smtpd_peername_lookup = no
queue_directory = ${folder}/queue
data_directory = ${folder}/postfix-data
maillog_file_prefixes = ${folder}
maillog_file = ${folder}/postfix.log
message_size_limit = 40000000

# Mail goes to Dovecot or nowhere.
mydestination =
alias_maps =
default_transport = error:this server delivers only to corp.test
relay_transport = $default_transport
virtual_mailbox_domains = corp.test
virtual_mailbox_maps = inline:{${owners}}
virtual_transport = lmtp:unix:${folder}/run/lmtp

# Each account signs in, and sends only as itself.
smtpd_sasl_auth_enable = yes
smtpd_sasl_type = dovecot
smtpd_sasl_path = ${folder}/run/sasl
smtpd_relay_restrictions = permit_sasl_authenticated, reject
smtpd_sender_login_maps = $virtual_mailbox_maps
smtpd_sender_restrictions = reject_sender_login_mismatch
smtpd_recipient_restrictions =
  check_recipient_access inline:{{${BUSY_ADDRESS} = 450 4.2.1 mailbox busy}}
`;
}

export function postfixServices(smtpPort: number): string {
  // Columns: name, type, private, unprivileged, chroot, wake-up, process limit, program.
  return `
127.0.0.1:${smtpPort} inet n - n - - smtpd
cleanup  unix       n - n -   0 cleanup
qmgr     unix       n - n 300 1 qmgr
rewrite  unix       - - n -   - trivial-rewrite
proxymap unix       - - n -   - proxymap
anvil    unix       - - n -   1 anvil
scache   unix       - - n -   1 scache
lmtp     unix       - - n -   - lmtp
error    unix       - - n -   - error
retry    unix       - - n -   - error
bounce   unix       - - n -   0 bounce
defer    unix       - - n -   0 bounce
trace    unix       - - n -   0 bounce
postlog  unix-dgram n - n -   1 postlogd
`;
}
