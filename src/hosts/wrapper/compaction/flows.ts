import type { LinkListener } from '../../../agents/link/agent-link.ts';
import { messageOf } from '../../../platform/failure.ts';
import { debug } from '../../../store/debug-log.ts';
import { problem } from '../../../ui/messages.ts';
import type { BundleCommands } from '../commands/bundle-commands.ts';
import type { SessionContext } from '../live/session-context.ts';
import { SessionMemory } from '../memory/session-memory.ts';
import { AutomaticCompaction } from './automatic-compaction.ts';
import { ManualCompaction } from './manual-compaction.ts';
import { Restoration } from './restoration.ts';
import { Supplements } from './supplements.ts';
import { Undo } from './undo.ts';

/** The ways in which a handoff comes about, and which of them hears of each thing that the agent does. */
export interface Flows {
  manual: ManualCompaction;
  restoration: Restoration;
  undo: Undo;
  memory: SessionMemory;
  listener: LinkListener;
}

export function createFlows(context: SessionContext, options: { intercepts: boolean }, bundles: BundleCommands): Flows {
  const { live, messages, presence } = context;
  const undo = new Undo(context);
  const supplements = new Supplements(context);
  const manual = new ManualCompaction(context, undo, supplements, options);
  const automatic = new AutomaticCompaction(context, supplements);
  const restoration = new Restoration(context);
  const memory = new SessionMemory(context);
  const report = (error: unknown): void => messages.say(problem(error));

  const listener: LinkListener = {
    async sessionStarted(session, how) {
      const previous = live.conversation;
      let continues = false;
      if (session.id !== previous?.session.id) {
        supplements.forget();
        if (previous) messages.say(undefined);
        continues = await manual.sessionStarting(how);
        if (!continues) {
          undo.forget();
          await restoration.sessionStarting(how).catch(report);
          await memory.sessionStarting(how);
        }
      }
      live.switchTo(session);
      presence.update({ session });
      if (continues && previous) live.continueFrom(previous);
    },
    cleared(lost) {
      messages.say(undefined);
      if (manual.armed) manual.dispatch({ type: 'cleared' });
      else restoration.cleared().catch(report);
      if (lost.length > 0) messages.append(`/clear has reset ${lost.join(' and ')}.`);
    },
    compacting(call) {
      debug('compacting', { route: call.route, trigger: call.trigger });
      supplements.forget();
      if (call.trigger === 'manual') manual.compacting(call);
      else void automatic.compacting(call);
    },
    abandoned(call) {
      if (call.trigger === 'manual') manual.abandoned(call);
      else automatic.abandoned(call);
    },
    compacted(trigger) {
      if (trigger === 'manual') return;
      undo.forget();
      automatic.compacted().catch(report);
    },
    prompted: (text) => memory.prompted(text),
    commanded: (command, args) => bundles[command](args).catch(messageOf),
  };
  return { manual, restoration, undo, memory, listener };
}
