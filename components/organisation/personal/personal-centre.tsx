import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { PERSONAL_PANELS } from '@/components/shell/personal-panels';
import { useUser } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { Panels } from '@/components/ui/panel';
import { useLinkTo } from '@/components/ui/route';
import { RecordFrame } from '../record/record-frame';
import { RecordHeader } from '../record/record-header';
import { SectionPanel } from '../record/record-panels';
import { AvatarButtons } from './avatar-buttons';
import { personalMessages } from './messages';
import { Sessions } from './sessions';

export function PersonalCentre(): ReactNode {
  const t = useMessages(personalMessages);
  const linkTo = useLinkTo();
  return (
    <RecordFrame id={useUser().id}>
      {(record) => (
        <>
          <RecordHeader record={record}>
            <AvatarButtons hasAvatar={record.avatarUrl !== ''} />
            <Button {...linkTo('/resetPwd')}>{t.changePassword}</Button>
            <Button {...linkTo('/organization/staff/profile/job')}>{t.wholeRecord}</Button>
          </RecordHeader>
          <Panels>
            <SectionPanel record={record} section="contact" />
            <Sessions />
            <SectionPanel record={record} section="identity" />
            <SectionPanel record={record} section="home" />
            {Object.entries(PERSONAL_PANELS).map(([key, Added]) => (
              <Added key={key} />
            ))}
          </Panels>
        </>
      )}
    </RecordFrame>
  );
}
