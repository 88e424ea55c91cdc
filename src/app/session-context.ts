import type { AgentLink } from '../delivery/agent-link.ts';
import type { Settings } from '../settings/definitions.ts';
import type { Receipts } from './flows/receipts.ts';
import type { LiveSession } from './live-session.ts';
import type { Messages } from './messages.ts';
import type { Presence } from './presence.ts';
import type { ReviewWindow } from './review/review-window.ts';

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
