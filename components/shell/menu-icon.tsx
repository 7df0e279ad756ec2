import AccountBalanceOutlined from '@mui/icons-material/AccountBalanceOutlined';
import AccountTreeOutlined from '@mui/icons-material/AccountTreeOutlined';
import AlternateEmail from '@mui/icons-material/AlternateEmail';
import Apps from '@mui/icons-material/Apps';
import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import BadgeOutlined from '@mui/icons-material/BadgeOutlined';
import BarChart from '@mui/icons-material/BarChart';
import CalendarTodayOutlined from '@mui/icons-material/CalendarTodayOutlined';
import CampaignOutlined from '@mui/icons-material/CampaignOutlined';
import Code from '@mui/icons-material/Code';
import ContactMailOutlined from '@mui/icons-material/ContactMailOutlined';
import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import CorporateFare from '@mui/icons-material/CorporateFare';
import DraftsOutlined from '@mui/icons-material/DraftsOutlined';
import EditOutlined from '@mui/icons-material/EditOutlined';
import ForwardToInboxOutlined from '@mui/icons-material/ForwardToInboxOutlined';
import History from '@mui/icons-material/History';
import HomeOutlined from '@mui/icons-material/HomeOutlined';
import InboxOutlined from '@mui/icons-material/InboxOutlined';
import MailOutlined from '@mui/icons-material/MailOutlined';
import MenuBookOutlined from '@mui/icons-material/MenuBookOutlined';
import OutboxOutlined from '@mui/icons-material/OutboxOutlined';
import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import SettingsOutlined from '@mui/icons-material/SettingsOutlined';
import StairsOutlined from '@mui/icons-material/StairsOutlined';
import Tune from '@mui/icons-material/Tune';
import ViewCarouselOutlined from '@mui/icons-material/ViewCarouselOutlined';
import WorkOutlineOutlined from '@mui/icons-material/WorkOutlineOutlined';
import type { ComponentType, ReactNode } from 'react';

/** By the names that a menu's `meta.icon` uses. */
const ICONS: Record<string, ComponentType> = {
  home: HomeOutlined,
  mail: MailOutlined,
  inbox: InboxOutlined,
  edit: EditOutlined,
  drafts: DraftsOutlined,
  send: SendOutlined,
  system: SettingsOutlined,
  user: PeopleOutlined,
  mailbox: AlternateEmail,
  sender: ForwardToInboxOutlined,
  outbox: OutboxOutlined,
  log: History,
  directory: ContactsOutlined,
  tree: AccountTreeOutlined,
  badge: BadgeOutlined,
  chart: BarChart,
  dept: CorporateFare,
  post: WorkOutlineOutlined,
  rank: StairsOutlined,
  entity: AccountBalanceOutlined,
  dict: MenuBookOutlined,
  config: Tune,
  systems: Apps,
  slides: ViewCarouselOutlined,
  notice: CampaignOutlined,
  calendar: CalendarTodayOutlined,
  codegen: Code,
  external: ContactMailOutlined,
  template: ArticleOutlined,
};

export function MenuIcon({ name = '' }: { name?: string }): ReactNode {
  const Icon = ICONS[name] ?? ArticleOutlined;
  return <Icon />;
}
