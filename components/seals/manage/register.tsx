import ApprovalOutlined from '@mui/icons-material/ApprovalOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { deleteSeal, getSealSettings, listSeals } from '@/lib/contract/seal-register';
import { KIND_NAMES } from '@/lib/contract/seal-words';
import { sealMessages } from '../messages';
import type { Seal } from '../parts';
import { manageMessages } from './messages';

const SealDialog = onDemand(async () => (await import('./seal-dialog')).SealDialog);
const CertificateDialog = onDemand(
  async () => (await import('./certificate-dialog')).CertificateDialog,
);

function Name({ name, preview }: Seal): ReactNode {
  return (
    <Box component="span" sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
      {preview && (
        <img src={preview} alt="" style={{ height: 28, borderRadius: 4, background: '#fff' }} />
      )}
      {name}
    </Box>
  );
}

export function Register(): ReactNode {
  const [t, own, { locale }] = [
    useMessages(sealMessages),
    useMessages(manageMessages),
    useLocale(),
  ];
  const [isCertifying, setCertifying] = useState(false);
  const settings = useCall(getSealSettings, {}).data;
  const editing = useEditing<Seal>({
    remove: deleteSeal,
    refresh: [listSeals],
    nameOf: ({ name }) => name,
    addLabel: own.add,
  });
  const stateOf = ({ isOn, outUntil, preview }: Seal): ReactNode => {
    if (outUntil) return <Tag tone="warning">{t.outUntil(outUntil)}</Tag>;
    if (!isOn) return <Tag>{own.isOff}</Tag>;
    return <Tag tone="success">{preview ? own.isOn : own.paperOnly}</Tag>;
  };
  const actions = (
    <>
      <Button onClick={() => setCertifying(true)}>{own.certificates}</Button>
      {editing.addButton}
    </>
  );
  return (
    <>
      <ListPage
        title={own.register}
        list={useList(listSeals)}
        actions={actions}
        rowActions={editing.rowActions}
        empty={{ icon: <ApprovalOutlined />, title: own.noSeals, detail: own.noSealsDetail }}
        columns={[
          { key: 'name', label: own.name, width: 180, grow: 1, render: (row) => <Name {...row} /> },
          {
            key: 'kind',
            label: own.kind,
            width: 120,
            render: ({ kind }) => KIND_NAMES[kind][locale],
          },
          { key: 'entityName', label: own.entity, width: 170, grow: 1, muted: true },
          {
            key: 'keepers',
            label: t.keepers,
            width: 125,
            render: ({ keepers }) => keepers.map(({ name }) => name).join(', '),
          },
          {
            key: 'widthMm',
            label: own.size,
            width: 105,
            muted: true,
            render: (row) => `${row.widthMm} × ${row.heightMm} mm`,
          },
          { key: 'isOn', label: t.state, width: 180, render: stateOf },
        ]}
      />
      {editing.dialog && <SealDialog {...editing.dialog} entities={settings?.entities ?? []} />}
      {isCertifying && settings && (
        <CertificateDialog {...settings} onClose={() => setCertifying(false)} />
      )}
    </>
  );
}
