import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { CallGuard } from '@/components/ui/access';
import { Field } from '@/components/ui/form/field';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { AppLink, useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import { explainPerson } from '@/lib/contract/rights';
import { getUserRoles, setUserRoles, type userRoleChoices } from '@/lib/contract/roles';
import { Scope } from '../scope';
import { useSaved } from '../use-saved';
import { roleMessages } from './messages';

type Person = Read<typeof userRoleChoices>;

const CHOICES = {
  border: BORDER,
  borderRadius: 1,
  '& label': { display: 'flex', alignItems: 'center', gap: 1, minHeight: 44, pl: 0.5, pr: 1.5 },
  '& label + label': { borderTop: BORDER },
  '& label:has(:disabled)': { color: 'text.secondary' },
};

function RoleChoices(props: {
  person: Person;
  value: string[];
  onChange: (ids: string[]) => void;
}): ReactNode {
  const { person, value, onChange } = props;
  const t = useMessages(roleMessages);
  return (
    <Box role="group" aria-label={t.roles} sx={CHOICES}>
      {person.roles.map((role) => (
        <label key={role.id}>
          <Checkbox
            checked={value.includes(role.id)}
            disabled={!person.editable || !role.grantable}
            onChange={(_event, isTicked) =>
              onChange(isTicked ? [...value, role.id] : value.filter((id) => id !== role.id))
            }
          />
          <Box component="span" sx={{ flex: 1, py: 0.5 }}>
            {role.label} {!role.enabled && <Tag>{t.disabled}</Tag>}
            <Typography variant="caption" color="textSecondary" sx={{ display: 'block' }}>
              {role.remark}
            </Typography>
          </Box>
          <Typography
            component="span"
            variant="body2"
            color="textSecondary"
            sx={{ maxWidth: '50%' }}
          >
            <Scope of={role} />
          </Typography>
        </label>
      ))}
    </Box>
  );
}

function RolesForm({ person }: { person: Person }): ReactNode {
  const t = useMessages(roleMessages);
  const ui = useMessages(uiMessages);
  const saved = useSaved();
  const form = useCallForm({
    schema: setUserRoles.request.pick({ roleIds: true }),
    defaultValues: { roleIds: person.roleIds },
    onSubmit: ({ roleIds }) =>
      saved(
        api(setUserRoles, { userId: person.id, version: person.version, roleIds }, { quiet: true }),
      ),
  });
  useUnsavedWork(useFormState({ control: form.control }).isDirty);

  // Shows what has been saved, here or by someone else; a refusal for the latter stays in view.
  const { reset } = form;
  useEffect(
    () => reset({ roleIds: person.roleIds }, { keepErrors: true }),
    [person.roleIds, reset],
  );

  return (
    <Form form={form}>
      <Field<string[]>
        name="roleIds"
        label={t.roles}
        hint={person.editable ? t.rolesHint : t.readOnly}
      >
        {({ value, onChange }) => <RoleChoices person={person} value={value} onChange={onChange} />}
      </Field>
      {person.editable && <SubmitButton sx={{ alignSelf: 'start' }}>{ui.save}</SubmitButton>}
    </Form>
  );
}

function PersonRoles({ person }: { person: Person }): ReactNode {
  const t = useMessages(roleMessages);
  const title = t.rolesOf(person.name);
  const { setTitle } = useRoute();
  useEffect(() => setTitle(title), [title, setTitle]);
  return (
    <Page
      title={title}
      summary={[person.loginName, person.deptName].filter(Boolean).join(' · ')}
      actions={
        <CallGuard call={explainPerson}>
          <AppLink to={`/system/rights?userId=${person.id}`}>{t.explain}</AppLink>
        </CallGuard>
      }
    >
      <RolesForm person={person} />
    </Page>
  );
}

export function UserRoles(): ReactNode {
  const request = { userId: useRouteParam('userId') };
  const person = useCall(getUserRoles, request, { quiet: true, staleMs: 0 });
  return <Loaded query={person}>{(found) => <PersonRoles person={found} />}</Loaded>;
}
