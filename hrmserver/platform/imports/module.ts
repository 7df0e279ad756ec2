import { cancelImport, downloadTemplate, getImportProgress } from '@/lib/contract/imports';
import { hooksOf } from '../hooks';
import { handle } from '../http/route';
import { workbookResponse } from '../http/spreadsheet';
import type { Module } from '../module';
import { notFound } from '../refusal';
import { isRun, noteRun } from './run';
import { importRuns } from './tables';
import { sheetsOf } from './template';

export const importsModule: Module = {
  routes: [
    handle(downloadTemplate, async (caller) => {
      const { modules, input, locale } = caller;
      const wanted = input.fileName.replace(/\.xlsx?$/i, '');
      const [, template] =
        hooksOf(modules, 'importTemplates')
          .flatMap((templates) => Object.entries(templates))
          .find(([key, { name }]) => [key, name.zh, name.en].includes(wanted)) ?? [];
      if (!template) throw notFound({ zh: '该模板', en: 'template' });
      const { name } = template;
      const columns = [...template.columns, ...((await template.moreColumns?.(caller.db)) ?? [])];
      return workbookResponse(caller, name[locale], sheetsOf({ name, columns }, locale));
    }),

    handle(getImportProgress, async (caller) => {
      const [run] = await caller.db
        .select()
        .from(importRuns)
        .where(isRun(caller, caller.input.runKey));
      return run ?? { stage: 'reading' as const, done: 0, total: 0 };
    }),

    handle(cancelImport, async (caller) => {
      await noteRun(caller, caller.input.runKey, { isCancelled: true });
    }),
  ],
};
