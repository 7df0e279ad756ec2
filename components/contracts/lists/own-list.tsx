import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo, useNavigate } from '@/components/ui/route';
import { CERTIFICATE_FORM_PATH, listOwnContracts, pathOfContract } from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { POLL_MS, useColumns } from '../parts';

export function OwnList(): ReactNode {
  const [t, user] = [useMessages(contractMessages), useUser()];
  const [navigate, linkTo] = [useNavigate(), useLinkTo()];
  return (
    <ListPage
      title={t.own}
      list={useList(listOwnContracts, { pollMs: POLL_MS })}
      columns={useColumns().filter(({ key }) => key !== 'userName')}
      actions={
        <Button {...linkTo(`${CERTIFICATE_FORM_PATH}?userId=${user.id}`)}>
          {t.askCertificate}
        </Button>
      }
      empty={{ icon: <ArticleOutlined />, title: t.noneOwn }}
      onOpen={({ id }) => navigate(pathOfContract(id))}
    />
  );
}
