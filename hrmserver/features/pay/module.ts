import { installKind } from '@/hrmserver/features/approvals/public';
import type { Module } from '@/hrmserver/platform/module';
import { LIST_RUNS, PREPARE_RUNS, RUNS_PATH } from '@/lib/contract/pay-words';
import { itemActions, payActions, schemeActions } from './audit-actions';
import { cityActions, cityRoutes } from './city-profiles';
import { addDemoPay } from './demo';
import { payMenus } from './menus';
import { salaryImportRoute, salaryTemplate } from './people/import-salaries';
import { deductionTemplate, openingTemplate, taxImportRoutes } from './people/import-tax';
import { payFileRoutes } from './people/read';
import { savingRoutes } from './people/save';
import { installRates } from './presets';
import { endApproval, payrollKind } from './runs/approval';
import { entryTemplate } from './runs/entries';
import { isMonthPaid } from './runs/finish';
import { runRoutes } from './runs/routes';
import { assignmentRoutes } from './schemes/assignments';
import { installSchemes } from './schemes/built-in';
import { itemRoutes } from './schemes/item-routes';
import { schemeRoutes } from './schemes/scheme-routes';
import { announceResetLink } from './slips/reset-notice';
import { slipRoutes } from './slips/routes';
import { taxRoutes, taxTableActions } from './tax-tables';

export const payModule: Module = {
  routes: [
    ...[...taxRoutes, ...cityRoutes, ...itemRoutes, ...schemeRoutes, ...assignmentRoutes],
    ...[...payFileRoutes, ...savingRoutes, salaryImportRoute, ...taxImportRoutes],
    ...[...runRoutes, ...slipRoutes],
  ],
  menus: payMenus,
  auditActions: [taxTableActions, cityActions, itemActions, schemeActions, payActions].flatMap(
    (actions) => Object.values(actions),
  ),
  hooks: {
    approvalEnded: { [payrollKind.key]: endApproval },
    permissionToAsk: { [payrollKind.key]: PREPARE_RUNS },
    permissionToOpen: { [payrollKind.key]: LIST_RUNS },
    viewPathOf: { [payrollKind.key]: (id) => `${RUNS_PATH}?from=${id}` },
    uncopiedKind: payrollKind.key,
    isMonthPaid,
    resetLinkMade: announceResetLink,
    importTemplates: {
      salaries: salaryTemplate,
      payDeductions: deductionTemplate,
      payOpenings: openingTemplate,
      payEntries: entryTemplate,
    },
  },
  async install(services) {
    await installRates(services);
    await installSchemes(services);
    await installKind(services, payrollKind);
  },
  demo: addDemoPay,
};
