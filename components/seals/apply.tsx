import ApprovalOutlined from '@mui/icons-material/ApprovalOutlined';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads, type Uploads } from '@/components/ui/upload/use-uploads';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import type { Spot } from '@/lib/common/page-marks';
import type { ReplyOf } from '@/lib/contract/call';
import { factsOfUse, USE_NAMES } from '@/lib/contract/seal-words';
import {
  askForSeal,
  getUseForm,
  LARGEST_PDF,
  pathOfUse,
  sealUseForm,
  USE_TYPES,
  type UseType,
} from '@/lib/contract/seals';
import { uploadFile } from '@/lib/contract/storage';
import { sealMessages } from './messages';
import { useRefreshSeals } from './parts';
import { Placing } from './place/placing';

type Start = ReplyOf<typeof getUseForm> & { id?: string };

interface Values {
  type: UseType;
  sealId: string;
  title: string;
  counterparty: string;
  note: string;
  copies: number | string;
  dueDate: string;
  url: string;
  spots: Spot[];
  straddle: number | null;
}

function Route({ kindId, id, seals }: Start): ReactNode {
  const values = useWatch() as Values;
  const facts = factsOfUse(
    values,
    seals.find((seal) => seal.id === values.sealId),
  );
  return <RoutePreview kindId={kindId} id={id} values={facts} />;
}

function Fields({ start, uploads }: { start: Start; uploads: Uploads }): ReactNode {
  const [t, { locale }] = [useMessages(sealMessages), useLocale()];
  const { getValues, setValue, clearErrors } = useFormContext<Values>();
  const [type, sealId] = useWatch<Values, ['type', 'sealId']>({ name: ['type', 'sealId'] });
  const seals = start.seals.filter(({ preview }) => preview || type !== 'pdf');
  const seal = seals.find(({ id }) => id === sealId);
  const [file] = uploads.files;

  // Positions belong to the file that they were chosen on.
  const follow = useEffectEvent(() => {
    if (getValues('url') === (file?.url ?? '')) return;
    setValue('url', file?.url ?? '', { shouldDirty: true });
    setValue('spots', []);
    setValue('straddle', null);
    clearErrors(['url', 'spots']);
    if (file && !getValues('title'))
      setValue('title', file.name.replace(/\.[^.]+$/, '').slice(0, 100));
  });
  useEffect(() => follow(), [file]);

  const keepers = seal && `${t.keepers}: ${seal.keepers.map(({ name }) => name).join(', ')}`;
  return (
    <>
      <FormRow>
        <SelectField
          name="type"
          label={t.type}
          options={USE_TYPES.map((value) => ({ value, label: USE_NAMES[value][locale] }))}
          required
        />
        <SelectField
          name="sealId"
          label={t.seal}
          hint={seal?.outUntil && type !== 'pdf' ? t.outUntil(seal.outUntil) : keepers}
          options={seals.map(({ id, name }) => ({ value: id, label: name }))}
          required
        />
      </FormRow>
      {type !== 'loan' && (
        <Field name="url" label={type === 'pdf' ? t.file : t.copy} required={type === 'pdf'}>
          {({ id }) => (
            <UploadArea
              id={id}
              label={t.file}
              prompt={file ? t.replace : type === 'pdf' ? t.choosePdf : undefined}
              accept={type === 'pdf' ? ['pdf'] : undefined}
              uploads={uploads}
            />
          )}
        </Field>
      )}
      <FormRow columns={type === 'pdf' ? '1fr 1fr' : '1fr 1fr 150px'}>
        <TextField name="title" label={type === 'loan' ? t.purpose : t.title} required />
        <TextField name="counterparty" label={t.counterparty} />
        {type === 'paper' && (
          <TextField name="copies" label={t.copies} inputMode="numeric" required />
        )}
        {type === 'loan' && <TextField name="dueDate" label={t.dueDate} type="date" required />}
      </FormRow>
      {type === 'pdf' && file && seal && (
        <Placing key={file.url} file={file} seal={seal} templates={start.templates} />
      )}
      <TextField name="note" label={t.note} multiline minRows={2} />
    </>
  );
}

function Asking({ start }: { start: Start }): ReactNode {
  const [t, today, refresh] = [useMessages(sealMessages), useToday(), useRefreshSeals()];
  const { id, from, seals } = start;
  const all = useUploads(uploadFile, {
    limits: { bytesEach: LARGEST_PDF },
    initial: from?.original && [from.original],
  });
  // There is one file, and a newer takes its place.
  const uploads: Uploads = {
    ...all,
    files: all.files.slice(-1),
    add: (files) => all.add(files.slice(0, 1)),
    remove: () => all.files.forEach(all.remove),
  };
  const first = seals.find((one) => (from ? one.id === from.seal.id : one.preview)) ?? seals[0];
  const form = useRequestForm<Values>({
    schema: sealUseForm,
    defaultValues: {
      type: from?.type ?? (first?.preview ? 'pdf' : 'paper'),
      sealId: first?.id ?? '',
      title: from?.title ?? '',
      counterparty: from?.counterparty ?? '',
      note: from?.note ?? '',
      copies: from?.copies ?? 1,
      dueDate: (id && from?.dueDate) || today,
      url: from?.original?.url ?? '',
      spots: from?.spots ?? [],
      straddle: from?.straddle ?? null,
    },
    async send(values) {
      requireUploaded(uploads);
      return api(askForSeal, { ...values, id }, { quiet: true }).finally(() => void refresh());
    },
    pathOf: pathOfUse,
  });
  return (
    <Page title={t.apply} width={1100}>
      <RequestForm form={form} route={<Route {...start} />}>
        <Fields start={start} uploads={uploads} />
      </RequestForm>
    </Page>
  );
}

export function Apply(): ReactNode {
  const t = useMessages(sealMessages);
  const fromId = useRoute().query.get('from') ?? undefined;
  return (
    <Loaded query={useCall(getUseForm, { fromId }, { once: true, quiet: true })}>
      {(start) =>
        start.seals.length === 0 ? (
          <EmptyState icon={<ApprovalOutlined />} title={t.noSeals} detail={t.noSealsDetail} />
        ) : (
          <Asking start={{ ...start, id: start.from?.state === 'returned' ? fromId : undefined }} />
        )
      }
    </Loaded>
  );
}
