import { useEffect, useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Page } from '@/components/ui/page';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { requireUploaded, type Uploads } from '@/components/ui/upload/use-uploads';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { FormField } from '@/lib/contract/approval-design';
import { getRequestForm, submission, submitRequest } from '@/lib/contract/approvals';
import type { ReplyOf } from '@/lib/contract/call';
import { RequestForm, useRequestForm } from './request-form';
import { RoutePreview } from './route-preview';
import { startingValues, ValueField } from './value-field';

/** It watches the values itself, so that typing redraws nothing else. */
function Route(props: { kindId: string; id?: string }): ReactNode {
  return (
    <RoutePreview {...props} values={useWatch({ name: 'values' }) as Record<string, unknown>} />
  );
}

function Filling({
  kindId,
  fromId,
  start,
}: {
  kindId: string;
  fromId?: string;
  start: ReplyOf<typeof getRequestForm>;
}): ReactNode {
  const { setTitle } = useRoute();
  useEffect(() => setTitle(start.name), [start.name, setTitle]);
  const [allUploads] = useState(() => new Map<string, Uploads>());
  const fields = start.form as FormField[];
  const target = { kindId, id: start.isReturned ? fromId : undefined };
  const form = useRequestForm({
    // The server checks the values against the form, and names each one at fault.
    schema: submission,
    defaultValues: { values: startingValues(fields, start.values) },
    async send(filled) {
      allUploads.forEach(requireUploaded);
      return api(submitRequest, { ...filled, ...target }, { quiet: true });
    },
  });
  return (
    <Page title={start.name} lead={start.description} width={1000}>
      <RequestForm form={form} route={<Route {...target} />}>
        {fields.map((field) => (
          <ValueField key={field.key} field={field} people={start.people} allUploads={allUploads} />
        ))}
      </RequestForm>
    </Page>
  );
}

export function Apply(): ReactNode {
  const kindId = useRouteParam('kindId');
  const fromId = useRoute().query.get('from') ?? undefined;
  const query = useCall(getRequestForm, { kindId, fromId }, { once: true, quiet: true });
  return (
    <Loaded query={query}>
      {(start) => <Filling kindId={kindId} fromId={fromId} start={start} />}
    </Loaded>
  );
}
