import { useEffect, type ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { withThousands } from '@/lib/common/decimals';
import { isZero, withSign } from '@/lib/common/money';
import {
  deleteDeduction,
  deleteSalary,
  deleteTaxYear,
  getPayFile,
} from '@/lib/contract/pay-people';
import { unassignScheme } from '@/lib/contract/pay-schemes';
import { DEDUCTIONS } from '@/lib/contract/pay-words';
import { fileMessages } from './messages';
import type { PayFile } from './parts';
import { Records } from './records';

const AssignDialog = onDemand(async () => (await import('../schemes/assign-dialog')).AssignDialog);
const SalaryDialog = onDemand(async () => (await import('./salary-dialog')).SalaryDialog);
const DeductionDialog = onDemand(async () => (await import('./tax-dialogs')).DeductionDialog);
const TaxYearDialog = onDemand(async () => (await import('./tax-dialogs')).TaxYearDialog);

const labelled = (label: string, amount = ''): string | false =>
  amount !== '' && !isZero(amount) && `${label} ${withThousands(amount)}`;

function Aside({ file }: { file: PayFile }): ReactNode {
  const t = useMessages(fileMessages);
  const { assignments, contractWages } = file;
  return (
    <>
      <Panel title={t.today}>
        <Facts
          items={[
            [
              t.wage,
              file.wage && `${withSign(file.wage)}${file.isProbation ? ` · ${t.probation}` : ''}`,
            ],
            [t.source, file.wage && (file.isFromContract ? t.byContract : t.byFile)],
            [t.scheme, file.schemeName || <Tag tone="warning">{t.noScheme}</Tag>],
            [t.entity, file.entityName],
            [t.city, file.city],
            [t.hireDate, file.hireDate],
            [t.leaveDate, file.leaveDate],
          ]}
        />
      </Panel>
      <Records
        isFixed
        {...{ title: t.scheme, addLabel: t.assign, none: t.noScheme, rows: assignments }}
        remove={unassignScheme}
        heading={(row) => `${row.fromDate} · ${row.schemeName}`}
        dialog={({ title, onClose }) => (
          <AssignDialog
            {...{ title, onClose, schemes: file.options.schemes }}
            person={{ id: file.id, fromDate: assignments.length === 0 ? file.hireDate : '' }}
          />
        )}
      />
      {contractWages.length > 0 && (
        <Panel title={t.contracts}>
          <Facts
            items={contractWages.map(({ fromDate, wage, probationWage, probationUntil }) => [
              fromDate,
              withSign(wage) +
                (probationWage && ` · ${t.inProbation(withSign(probationWage), probationUntil)}`),
            ])}
          />
        </Panel>
      )}
    </>
  );
}

function Content({ file }: { file: PayFile }): ReactNode {
  const [t, { locale }, { setTitle }] = [useMessages(fileMessages), useLocale(), useRoute()];
  useEffect(() => setTitle(file.name), [file.name, setTitle]);
  return (
    <Page
      width={1100}
      title={file.name}
      summary={[file.staffNo, file.deptName].filter(Boolean).join(' · ')}
    >
      <Stack aside={<Aside file={file} />}>
        <Records
          {...{ title: t.salaries, addLabel: t.addSalary, none: t.noSalaries, rows: file.salaries }}
          remove={deleteSalary}
          heading={(row) => `${row.fromDate} · ${row.wage ? withSign(row.wage) : t.byContract}`}
          details={(row) => [
            !!row.probationWage &&
              t.inProbation(withSign(row.probationWage), row.probationUntil ?? ''),
            ...file.options.items.map(({ id, name }) => labelled(name, row.amounts?.[id])),
            row.entityName,
            row.city || t.noCity,
            !!row.city && labelled(t.insuranceBase, row.insuranceBase),
            !!row.city && (row.hasFund ? labelled(t.fundBase, row.fundBase) : t.noFund),
            !!row.costShares?.length &&
              `${t.costShares} ${row.costShares.map(({ percent }) => `${percent}%`).join(' + ')}`,
            row.reason ?? '',
            `${t.savedBy} ${row.savedBy}`,
          ]}
          dialog={(editor) => <SalaryDialog {...editor} file={file} />}
        />
        <Records
          {...{
            title: t.deductions,
            addLabel: t.addDeduction,
            none: t.noDeductions,
            rows: file.deductions,
          }}
          remove={deleteDeduction}
          heading={(row) => `${DEDUCTIONS[row.kind].name[locale]} · ${withSign(row.amount)}`}
          details={(row) => [`${row.fromMonth} – ${row.toMonth}`]}
          dialog={(editor) => <DeductionDialog {...editor} file={file} />}
        />
        <Records
          {...{ title: t.taxYears, addLabel: t.addYear, none: t.noYears, rows: file.taxYears }}
          remove={deleteTaxYear}
          heading={(row) => `${row.year} · ${row.entityName}`}
          details={(row) => [
            row.rule !== 'auto' && t[row.rule ?? 'auto'],
            Number(row.lastMonth) > 0 &&
              `${t.monthName(Number(row.firstMonth))} – ${t.monthName(Number(row.lastMonth))}`,
            ...(['income', 'contributions', 'additional', 'tax', 'bonus'] as const).map((key) =>
              labelled(t[key], row[key]),
            ),
          ]}
          dialog={(editor) => <TaxYearDialog {...editor} file={file} />}
        />
      </Stack>
    </Page>
  );
}

export function PayFilePage(): ReactNode {
  const query = useCall(getPayFile, { id: useRouteParam('id') }, { quiet: true, withPage: true });
  return <Loaded query={query}>{(file) => <Content file={file} />}</Loaded>;
}
