import AdminPanelSettingsOutlined from '@mui/icons-material/AdminPanelSettingsOutlined';
import AdsClick from '@mui/icons-material/AdsClick';
import AlternateEmail from '@mui/icons-material/AlternateEmail';
import ApprovalOutlined from '@mui/icons-material/ApprovalOutlined';
import Apps from '@mui/icons-material/Apps';
import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import BugReportOutlined from '@mui/icons-material/BugReportOutlined';
import BuildOutlined from '@mui/icons-material/BuildOutlined';
import CampaignOutlined from '@mui/icons-material/CampaignOutlined';
import ChatOutlined from '@mui/icons-material/ChatOutlined';
import Code from '@mui/icons-material/Code';
import CorporateFare from '@mui/icons-material/CorporateFare';
import DashboardOutlined from '@mui/icons-material/DashboardOutlined';
import FlightTakeoff from '@mui/icons-material/FlightTakeoff';
import FolderOutlined from '@mui/icons-material/FolderOutlined';
import ForwardToInboxOutlined from '@mui/icons-material/ForwardToInboxOutlined';
import HelpOutlineOutlined from '@mui/icons-material/HelpOutlineOutlined';
import History from '@mui/icons-material/History';
import ImageOutlined from '@mui/icons-material/ImageOutlined';
import KeyOutlined from '@mui/icons-material/KeyOutlined';
import Language from '@mui/icons-material/Language';
import Link from '@mui/icons-material/Link';
import ListAltOutlined from '@mui/icons-material/ListAltOutlined';
import Login from '@mui/icons-material/Login';
import MeetingRoomOutlined from '@mui/icons-material/MeetingRoomOutlined';
import MenuBookOutlined from '@mui/icons-material/MenuBookOutlined';
import OutboxOutlined from '@mui/icons-material/OutboxOutlined';
import PaymentsOutlined from '@mui/icons-material/PaymentsOutlined';
import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import PhoneOutlined from '@mui/icons-material/PhoneOutlined';
import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import Schedule from '@mui/icons-material/Schedule';
import SchoolOutlined from '@mui/icons-material/SchoolOutlined';
import ShoppingCartOutlined from '@mui/icons-material/ShoppingCartOutlined';
import StairsOutlined from '@mui/icons-material/StairsOutlined';
import StarOutlineOutlined from '@mui/icons-material/StarOutlineOutlined';
import SupportAgent from '@mui/icons-material/SupportAgent';
import Tune from '@mui/icons-material/Tune';
import ViewCarouselOutlined from '@mui/icons-material/ViewCarouselOutlined';
import VisibilityOutlined from '@mui/icons-material/VisibilityOutlined';
import type { ComponentType, ReactNode } from 'react';

/** Loaded when a menu first shows one of them. */
export const MORE_ICONS: Record<string, ComponentType> = {
  mailbox: AlternateEmail,
  sender: ForwardToInboxOutlined,
  outbox: OutboxOutlined,
  log: History,
  role: AdminPanelSettingsOutlined,
  dept: CorporateFare,
  rank: StairsOutlined,
  menu: ListAltOutlined,
  key: KeyOutlined,
  login: Login,
  eye: VisibilityOutlined,
  click: AdsClick,
  message: ChatOutlined,
  link: Link,
  web: Language,
  systems: Apps,
  dashboard: DashboardOutlined,
  dict: MenuBookOutlined,
  education: SchoolOutlined,
  folder: FolderOutlined,
  time: Schedule,
  seal: ApprovalOutlined,
  money: PaymentsOutlined,
  receipt: ReceiptLongOutlined,
  shopping: ShoppingCartOutlined,
  travel: FlightTakeoff,
  room: MeetingRoomOutlined,
  phone: PhoneOutlined,
  support: SupportAgent,
  question: HelpOutlineOutlined,
  star: StarOutlineOutlined,
  tool: BuildOutlined,
  bug: BugReportOutlined,
  codegen: Code,
  notice: CampaignOutlined,
  image: ImageOutlined,
  config: Tune,
  slides: ViewCarouselOutlined,
};

/** RuoYi's names, which an existing server's menu uses. */
const ALIASES: Record<string, ComponentType> = {
  people: PeopleOutlined,
  peoples: PeopleOutlined,
  email: AlternateEmail,
  wechat: ChatOutlined,
  list: ListAltOutlined,
  server: Apps,
  monitor: DashboardOutlined,
  international: Language,
  guide: Link,
  logininfor: Login,
  job: Schedule,
  code: Code,
  build: BuildOutlined,
};

export function RareIcon({ name = '' }: { name?: string }): ReactNode {
  const Icon = MORE_ICONS[name] ?? ALIASES[name] ?? ArticleOutlined;
  return <Icon />;
}
