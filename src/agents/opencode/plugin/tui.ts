// Runs in OpenCode's interface, which alone knows the session that the terminal shows.
import { call } from './call.ts';

/** A plugin is not told when the screen changes. */
const POLL_MS = 100;

interface Interface {
  route: { current: { name: string; params?: { sessionID?: string } } };
  lifecycle: { onDispose(dispose: () => void): void };
}

async function tui({ route, lifecycle }: Interface): Promise<void> {
  let shown: string | undefined;
  let told: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    const { name, params } = route.current;
    const sessionId = params?.sessionID;
    // Another plugin's screen is no change of conversation.
    if (sessionId === shown || (name !== 'home' && name !== 'session')) return;
    shown = sessionId;
    told = told.then(() => call('shown', { sessionId }));
  }, POLL_MS);
  lifecycle.onDispose(() => clearInterval(timer));
}

export default { id: 'handoff-tui', tui };
