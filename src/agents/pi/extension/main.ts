// Runs inside pi, which loads it anew for each session. It decides nothing: it asks the wrapper, and does as it is told.

import { HOOK_VARIABLES } from '../../hooks/hook-protocol.ts';
import type { ServerCommand } from '../../recall-tools.ts';
import { RECALL_SERVER } from '../../recall-tools.ts';
import { type Happening, PI_VARIABLES } from '../protocol.ts';
import { Commands } from './commands.ts';
import { Compactions } from './compactions.ts';
import { Conversation } from './conversation.ts';
import { takeOrders } from './orders.ts';
import type { Context, Events, Pi } from './pi.ts';
import { compactAtAnySize } from './small-sessions.ts';
import { Wrapper } from './wrapper.ts';

/** Tells the wrapper only how the conversation stands. */
const MOVED: Happening = { name: 'found', how: 'noticed' };

/** It takes no text yet: pi writes no session before its first prompt, so none could be read back. */
function beginning({ reason }: Events['session_start'], { sessionManager }: Context): Happening {
  if (reason === 'reload') return MOVED;
  const hasHistory = sessionManager.getBranch().some(({ type }) => type === 'message');
  const hows = { startup: hasHistory ? 'resumed' : 'new', new: 'cleared', resume: 'resumed', fork: 'forked' } as const;
  return { name: 'found', how: hows[reason] };
}

/** Where pi's own MCP support is off or replaced, a server would only be reported as an error. */
function offerRecall(pi: Pi, { sessionManager }: Context): void {
  const server = process.env[PI_VARIABLES.recallServer];
  if (!server || !pi.getCommands().some(({ sourceInfo }) => sourceInfo.path === 'builtin:mcp')) return;
  const { command, args }: ServerCommand = JSON.parse(server);
  const env = {
    [PI_VARIABLES.session]: sessionManager.getSessionId(),
    // pi reads a dollar sign here as the start of a variable.
    [PI_VARIABLES.sessionFolder]: sessionManager.getSessionDir().split('$').join('$$'),
  };
  pi.registerMcpServer(RECALL_SERVER, { command, args, env, exposure: 'direct' });
}

function serve(pi: Pi, context: Context, start: Events['session_start'], socket: string): void {
  const conversation = new Conversation(pi, context);
  const wrapper = new Wrapper(socket, conversation, beginning(start, context));
  const compactions = new Compactions(conversation, wrapper);
  pi.on('before_agent_start', ({ prompt }) =>
    wrapper.tell({ name: 'prompt', text: prompt ?? '', byUser: prompt !== undefined }),
  );
  pi.on('turn_end', ({ toolResults }) => wrapper.tell(toolResults.length > 0 ? { name: 'tool' } : MOVED));
  pi.on('session_tree', () => wrapper.tell(MOVED));
  pi.on('model_select', () => wrapper.tell(MOVED));
  pi.on('session_before_compact', (event) => compactions.before(event));
  pi.on('session_compact', (event) => compactions.after(event));
  void takeOrders({ conversation, wrapper, compactions, commands: new Commands(pi, wrapper) });
  pi.on('session_shutdown', compactAtAnySize(context.sessionManager));
  offerRecall(pi, context);
}

export default function handoffExtension(pi: Pi): void {
  const socket = process.env[HOOK_VARIABLES.socket];
  if (!socket) return;
  // Another extension may run sessions of its own in this process, which are not on the terminal.
  pi.on('session_start', (event, context) => (context.mode === 'tui' ? serve(pi, context, event, socket) : undefined));
}
