import type { AgentLink } from '../../../agents/link/agent-link.ts';
import type { RecallTools } from '../../../agents/recall-tools.ts';
import type { Lifecycle } from '../../../lifecycle/lifecycle.ts';
import type { Settings } from '../../../settings/definitions.ts';
import type { Messages } from '../../../ui/messages.ts';
import type { ReviewWindow } from '../../../ui/review/review-window.ts';
import type { LaunchRecorder } from './launch-recorder.ts';
import type { LiveSession } from './live-session.ts';

/** The parts of a running session. */
export interface SessionContext {
  agentName: string;
  project: string;
  settings: Settings;
  /** Those with which the agent's model can look up what a handoff left out. */
  tools?: RecallTools;
  link: AgentLink;
  live: LiveSession;
  window: ReviewWindow;
  messages: Messages;
  lifecycle: Lifecycle;
  recorder: LaunchRecorder;
}
