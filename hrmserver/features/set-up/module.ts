import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { DEMO_COMPANY } from '@/hrmserver/demo/people';
import { forgetConfigs, readConfig } from '@/hrmserver/platform/configuration/cache';
import { configs } from '@/hrmserver/platform/configuration/tables';
import { installOnce, readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { handle } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { hasSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import type { Module } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { COMPANY_NAME_KEY } from '@/lib/contract/configuration';
import { getSetUp, settleStep, setUpStep } from '@/lib/contract/set-up';
import { isInUse, mailboxes } from '../mail/public';

type Step = z.output<typeof setUpStep>;

const factOf = (step: Step): string => `set-up:${step}`;

/** What shows that a step has been done, without anyone saying so. */
const EVIDENCE: Record<Step, (services: Services) => Promise<boolean>> = {
  company: async (services) => (await readConfig(services, COMPANY_NAME_KEY)) !== '',
  people: async ({ db }) => (await db.select({ id: users.id }).from(users).limit(2)).length > 1,
  mailbox: async ({ db }) =>
    (await hasSystemSender(db)) && (await db.$count(mailboxes, isInUse)) > 0,
  signOn: async ({ settings }) => (settings.oidc ?? settings.cas) !== undefined,
  // Only a person can say that the official days are the company's.
  calendar: async () => false,
};

export const setUpModule: Module = {
  routes: [
    handle(getSetUp, async (caller) => ({
      list: await Promise.all(
        setUpStep.options.map(async (step) => ({
          step,
          isDone:
            (await readFact(caller.db, factOf(step))) !== undefined ||
            (await EVIDENCE[step](caller)),
        })),
      ),
    })),
    handle(settleStep, ({ db, input }) => writeFact(db, factOf(input.step), 'settled')),
  ],
  async demo(services) {
    await installOnce(services.db, 'demo:set-up', async (tx) => {
      await tx
        .update(configs)
        .set({ value: DEMO_COMPANY })
        .where(eq(configs.key, COMPANY_NAME_KEY));
      for (const step of setUpStep.options) await writeFact(tx, factOf(step), 'settled');
    });
    forgetConfigs(services);
    return undefined;
  },
};
