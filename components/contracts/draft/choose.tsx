import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { PersonField } from '@/components/ui/form/picker-fields';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_KINDS,
  type ContractKind,
} from '@/lib/contract/contract-words';
import { contractForm, listContracts } from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { pathOfDraft, useColumns } from '../parts';

export function ChoosePerson(first: { kind: ContractKind }): ReactNode {
  const [t, { locale }, { close }] = [useMessages(contractMessages), useLocale(), useRoute()];
  const form = useCallForm({
    schema: contractForm.pick({ kind: true, userId: true }),
    defaultValues: { kind: first.kind, userId: null as string | null },
    onSubmit: async ({ kind, userId }) => close(pathOfDraft({ kind, userId: userId ?? '' })),
  });
  const kinds = CONTRACT_KINDS.filter((kind) => kind !== 'amendment');
  return (
    <Page title={t.newDraft} width={480}>
      <Form form={form}>
        <PersonField name="userId" label={t.person} required />
        <SelectField
          name="kind"
          label={t.kind}
          options={kinds.map((value) => ({ value, label: CONTRACT_KIND_NAMES[value][locale] }))}
          required
        />
        <SubmitButton sx={{ alignSelf: 'start' }}>{t.next}</SubmitButton>
      </Form>
    </Page>
  );
}

export function ChooseContract({ isChange }: { isChange: boolean }): ReactNode {
  const [t, { close }] = [useMessages(contractMessages), useRoute()];
  const list = useList(listContracts, {
    request: ({ page, limit }) => ({ page, limit, status: 'active' as const }),
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  return (
    <ListPage
      title={isChange ? t.chooseToChange : t.chooseToRenew}
      list={list}
      columns={useColumns()}
      empty={{ icon: <ArticleOutlined />, title: t.none }}
      onOpen={({ id, kind }) =>
        close(pathOfDraft({ parentId: id, kind: isChange ? 'amendment' : kind }))
      }
    />
  );
}
