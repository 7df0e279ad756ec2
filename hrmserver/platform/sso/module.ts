import type { ServerSettings } from '@/lib/common/server-process';
import {
  bindIdentity,
  finishSignOn,
  reportProviderLogout,
  startSignOn,
  type SignOnError,
} from '@/lib/contract/sso';
import { handleOpen } from '../http/route';
import type { Module } from '../module';
import { refused } from '../refusal';
import type { Services } from '../services';
import { casProvider } from './cas';
import { identityLinkedAction } from './identities';
import { oidcProvider } from './oidc';
import { SignOnFailure, type SignOnProvider } from './provider';
import { admit, bindByPassword, endSignOnSessions } from './sign-on';

/** One for each running server, since a provider keeps what it has discovered. */
const providers = new WeakMap<ServerSettings, SignOnProvider>();

function providerOf({ settings }: Services): SignOnProvider {
  const { oidc, cas, publicUrl } = settings;
  const provider =
    providers.get(settings) ??
    (oidc ? oidcProvider(oidc, publicUrl) : cas && casProvider(cas, publicUrl));
  if (!provider) throw refused({ zh: '未启用单点登录', en: 'Single sign-on is not set up' });
  providers.set(settings, provider);
  return provider;
}

/** The person is told only the kind of failure, so the log is where ops find the cause. */
function logFailure({ log }: Services, error: unknown): SignOnError {
  if (!(error instanceof SignOnFailure)) throw error;
  log.warn({ kind: error.code, cause: error.message }, 'Single sign-on failed');
  return error.code;
}

function refuseOnFailure<T>(services: Services, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    logFailure(services, error);
    throw refused({
      zh: '单点登录失败，原因见服务器日志',
      en: "Single sign-on failed; the server's log has the cause",
    });
  });
}

export const ssoModule: Module = {
  routes: [
    handleOpen(startSignOn, (caller) =>
      refuseOnFailure(caller, providerOf(caller).begin(caller.input.state)),
    ),

    handleOpen(finishSignOn, (caller) =>
      providerOf(caller)
        .verify(new URLSearchParams(caller.input.answer), caller.input)
        .then(
          (identity) => admit(caller, identity),
          (error: unknown) => ({ error: logFailure(caller, error) }),
        ),
    ),

    handleOpen(bindIdentity, (caller) => bindByPassword(caller, caller.input)),

    handleOpen(reportProviderLogout, async (caller) => {
      const verifying = providerOf(caller).verifyLogout(new URLSearchParams(caller.input.form));
      await endSignOnSessions(caller.db, await refuseOnFailure(caller, verifying));
    }),
  ],
  auditActions: [identityLinkedAction],
  hooks: {
    // Our session has ended by now, so a provider that is down or no longer set fails nothing.
    async providerLogoutUrl(services, hint) {
      if (!services.settings.oidc && !services.settings.cas) return undefined;
      return providerOf(services)
        .logoutUrl(hint)
        .catch((error: unknown) => void logFailure(services, error));
    },
  },
};
