import AccountBalanceOutlined from '@mui/icons-material/AccountBalanceOutlined';
import AccountTreeOutlined from '@mui/icons-material/AccountTreeOutlined';
import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import AssignmentOutlined from '@mui/icons-material/AssignmentOutlined';
import BadgeOutlined from '@mui/icons-material/BadgeOutlined';
import BarChart from '@mui/icons-material/BarChart';
import BusinessCenterOutlined from '@mui/icons-material/BusinessCenterOutlined';
import CalendarTodayOutlined from '@mui/icons-material/CalendarTodayOutlined';
import CardGiftcard from '@mui/icons-material/CardGiftcard';
import CloudOutlined from '@mui/icons-material/CloudOutlined';
import ContactMailOutlined from '@mui/icons-material/ContactMailOutlined';
import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import DraftsOutlined from '@mui/icons-material/DraftsOutlined';
import EditOutlined from '@mui/icons-material/EditOutlined';
import HomeOutlined from '@mui/icons-material/HomeOutlined';
import InboxOutlined from '@mui/icons-material/InboxOutlined';
import LightbulbOutlined from '@mui/icons-material/LightbulbOutlined';
import MailOutlined from '@mui/icons-material/MailOutlined';
import MicNone from '@mui/icons-material/MicNone';
import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import SettingsOutlined from '@mui/icons-material/SettingsOutlined';
import TaskAlt from '@mui/icons-material/TaskAlt';
import WorkOutlineOutlined from '@mui/icons-material/WorkOutlineOutlined';
import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';

/** By the names that a menu's `meta.icon` uses. Those that few people see go in `more-icons`. */
export const ICONS: Record<string, ComponentType> = {
  home: HomeOutlined,
  mail: MailOutlined,
  inbox: InboxOutlined,
  edit: EditOutlined,
  drafts: DraftsOutlined,
  send: SendOutlined,
  system: SettingsOutlined,
  user: PeopleOutlined,
  directory: ContactsOutlined,
  tree: AccountTreeOutlined,
  badge: BadgeOutlined,
  chart: BarChart,
  calendar: CalendarTodayOutlined,
  post: WorkOutlineOutlined,
  entity: AccountBalanceOutlined,
  external: ContactMailOutlined,
  template: ArticleOutlined,
  form: AssignmentOutlined,
  task: TaskAlt,
  idea: LightbulbOutlined,
  gift: CardGiftcard,
  microphone: MicNone,
  cloud: CloudOutlined,
  office: BusinessCenterOutlined,
};

const plain: (props: { name?: string }) => ReactNode = () => <ArticleOutlined />;

const RareIcon = lazy(async () => ({
  default: await import('./more-icons').then((module) => module.RareIcon).catch(() => plain),
}));

export function MenuIcon({ name }: { name?: string }): ReactNode {
  const Icon = name ? ICONS[name] : ArticleOutlined;
  if (Icon) return <Icon />;
  return (
    <Suspense fallback={<ArticleOutlined style={{ visibility: 'hidden' }} />}>
      <RareIcon name={name} />
    </Suspense>
  );
}
