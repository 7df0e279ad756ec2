import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { CONTRACT_KINDS } from '@/lib/contract/contract-words';
import { CERTIFICATE_FORM_PATH, getContractForm, importContracts } from '@/lib/contract/contracts';
import { ChooseContract, ChoosePerson } from './choose';
import { DraftForm } from './draft-form';

export function DraftPage(): ReactNode {
  const { path, query } = useRoute();
  const isCertificate = path === CERTIFICATE_FORM_PATH;
  const isEditor = useMayCall()(importContracts);
  const [id, fromId, userId, parentId] = ['id', 'from', 'userId', 'parentId'].map(
    (name) => query.get(name) ?? undefined,
  );
  const kind =
    CONTRACT_KINDS.find((one) => one === query.get('kind')) ??
    (isCertificate ? 'employment' : 'labour');
  const isChoosing = isEditor && !(id ?? fromId ?? userId ?? parentId);
  const start = useCall(
    getContractForm,
    { id, fromId, kind, userId, parentId },
    { once: true, quiet: true, enabled: !isChoosing },
  );
  if (!isChoosing) return <Loaded query={start}>{(loaded) => <DraftForm start={loaded} />}</Loaded>;
  if (/\/(change|renewal)$/.test(path))
    return <ChooseContract isChange={path.endsWith('/change')} />;
  return <ChoosePerson kind={kind} />;
}
