import type { AgentLink } from '../../delivery/agent-link.ts';
import type { Settings } from '../../settings/definitions.ts';
import type { LiveSession } from '../data/live-session.ts';
import type { Presence } from '../launch/presence.ts';
import type { ReviewWindow } from '../review/review-window.ts';
import type { Messages } from '../ui/messages.ts';
import type { Receipts } from './receipts.ts';

/** What a flow needs of the running session. */
export interface SessionContext {
  agentName: string;
  project: string;
  settings: Settings;
  link: AgentLink;
  live: LiveSession;
  window: ReviewWindow;
  messages: Messages;
  receipts: Receipts;
  presence: Presence;
}
