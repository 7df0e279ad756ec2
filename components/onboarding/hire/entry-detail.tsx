'use client';

import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { entryDraft } from '@/lib/contract/entry-form';
import { DocumentTiles } from '../document-tiles';
import { FormFacts } from '../form-facts';
import { formMessages } from '../form-messages';
import { TermsFacts } from '../terms-facts';
import { hireMessages } from './messages';
import { OwnEntryPage } from './own-entry';
import { Part } from './part';

export function EntryDetail(): ReactNode {
  const [t, parts] = [useMessages(hireMessages), useMessages(formMessages)];
  return (
    <OwnEntryPage isEditing={false}>
      {({ state, terms, form, choices, documents }) => (
        <>
          <Alert severity={state === 'approved' ? 'success' : 'info'}>
            {state === 'approved' ? t.approved(terms.startDate) : t.submitted}
          </Alert>
          <Part title={parts.offer}>
            <TermsFacts terms={terms} />
          </Part>
          <Part title={t.yourForm}>
            <FormFacts form={entryDraft.parse(form)} choices={choices} />
            <DocumentTiles documents={documents} />
          </Part>
        </>
      )}
    </OwnEntryPage>
  );
}
