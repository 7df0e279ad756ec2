#!/bin/sh
# Installs Debian packages, as root, and leaves none of their daemons running or enabled.
set -eu
export DEBIAN_FRONTEND=noninteractive

policy=/usr/sbin/policy-rc.d
if [ ! -e "$policy" ]; then
  trap 'rm -f "$policy"' EXIT
  trap 'exit 1' INT TERM
  printf '#!/bin/sh\nexit 101\n' >"$policy"
  chmod +x "$policy"
fi

new_services=
for service in postgresql dovecot postfix slapd nginx; do
  [ -e "/etc/init.d/$service" ] || new_services="$new_services $service"
done

case " $new_services " in *' postfix '*)
  echo 'postfix postfix/main_mailer_type select No configuration' | debconf-set-selections
esac

apt-get -qq -o DPkg::Lock::Timeout=300 update || true
# With --no-remove, Postfix never takes the place of a mail server that the machine already has.
apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends --no-remove "$@" >/dev/null

for service in $new_services; do
  [ -e "/etc/init.d/$service" ] || continue
  update-rc.d "$service" disable >/dev/null 2>&1 || true
  systemctl disable "$service" >/dev/null 2>&1 || true
done
