import type { Terminal } from '../../../terminal/terminal.ts';
import type { SessionContext } from '../live/session-context.ts';

/** Each takes what was typed after its name, and resolves to a line for the agent to show. */
type BundleCommands = Record<'handoff' | 'pickup', (typed: string) => Promise<string>>;

/** Most sessions use neither, so each is loaded when it is first wanted. */
export function bundleCommands(context: SessionContext, terminal: Pick<Terminal, 'copy'>): BundleCommands {
  return {
    async handoff(typed) {
      await (await import('./export-review.ts')).reviewLiveForExport(context, terminal, typed);
      return 'handoff-tui has opened the review.';
    },
    pickup: async (typed) => (await import('./pick-up-bundle.ts')).pickUpBundle(context, typed),
  };
}
