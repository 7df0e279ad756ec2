import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { ViewTabs } from '@/components/ui/view-tabs';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  getKindDraft,
  listKinds,
  listOpenKinds,
  saveDesign,
  type Design,
} from '@/lib/contract/approval-design';
import type { ReplyOf } from '@/lib/contract/call';
import { withForm } from './edit-design';
import type { Draft } from './flow-context';
import { FlowEditor } from './flow-editor';
import { FormEditor, FormPreview } from './form-editor';
import { designerMessages } from './messages';

function Editing({ kind }: { kind: Draft }): ReactNode {
  const t = useMessages(designerMessages);
  const { query, setQuery, setTitle } = useRoute();
  const refresh = useRefresh();
  const name = (useLocale().locale === 'en' && kind.nameEn) || kind.name;
  useEffect(() => setTitle(name), [name, setTitle]);

  const [stored, setStored] = useState({ design: kind.draft as Design, version: kind.version });
  const [design, setDesign] = useState(stored.design);
  const [people, setPeople] = useState(kind.people);
  const [problems, setProblems] = useState<ReplyOf<typeof saveDesign>['problems']>([]);
  useUnsavedWork(design !== stored.design);

  const save = useAction(async (publish: boolean) => {
    const reply = await api(saveDesign, {
      ...design,
      id: kind.id,
      version: stored.version,
      publish,
    });
    setStored({ design, version: reply.version });
    setProblems(reply.problems);
    if (reply.problems[0]) setQuery({ part: reply.problems[0].part });
    else showMessage('success', publish ? t.publishedNotice : t.saved);
    await refresh(listKinds, listOpenKinds);
  });

  const part = query.get('part') ?? (kind.isFixed ? 'flow' : 'form');
  const faulty = problems.map(({ at }) => at);
  const actions = (
    <>
      <Button disabled={save.isRunning} onClick={() => save.run(false)}>
        {t.saveDraft}
      </Button>
      <Button
        variant="contained"
        color="primary"
        loading={save.isRunning}
        onClick={() => save.run(true)}
      >
        {t.publish}
      </Button>
    </>
  );
  const form = kind.isFixed ? (
    <>
      <Alert severity="info" sx={{ mb: 2 }}>
        {t.fixedForm}
      </Alert>
      <FormPreview form={design.form} />
    </>
  ) : (
    <FormEditor
      form={design.form}
      faulty={faulty}
      onChange={(next) => setDesign(withForm(design, next))}
    />
  );
  return (
    <Page title={name} actions={actions} width={1280}>
      {problems.length > 0 && (
        <Alert severity="error" sx={{ mb: 1 }}>
          {t.notPublished}
          {[...new Set(problems.map(({ message }) => message))].map((message) => (
            <div key={message}>{message}</div>
          ))}
        </Alert>
      )}
      <ViewTabs
        value={part === 'flow' ? part : 'form'}
        views={[
          { value: 'form', label: t.form },
          { value: 'flow', label: t.flow },
        ]}
        onChange={(next) => setQuery({ part: next })}
      />
      {part === 'flow' ? (
        <FlowEditor
          {...design}
          people={people}
          roles={kind.roles}
          posts={kind.posts}
          faulty={faulty}
          onChange={(flow) => setDesign({ ...design, flow })}
          onPeople={(picked) => setPeople([...people, ...picked])}
        />
      ) : (
        form
      )}
    </Page>
  );
}

export function Designer(): ReactNode {
  const query = useCall(getKindDraft, { id: useRouteParam('id') }, { once: true, quiet: true });
  return <Loaded query={query}>{(kind) => <Editing kind={kind} />}</Loaded>;
}
