import type { Handover } from '../../../agents/link/agent-link.ts';
import { CONTINUE_PROMPT } from '../../../handoff/continue-prompt.ts';
import { withdrawDelivery } from '../../../lifecycle/ledger.ts';
import { Failure } from '../../../platform/failure.ts';
import { grouped } from '../../../text/wording.ts';
import { message } from '../../../ui/messages.ts';
import { ARMED } from '../compaction/receipts.ts';
import type { SessionContext } from '../live/session-context.ts';

interface Attachment {
  /** Stays in view until the handoff has gone, or has been dropped. */
  notice: string;
  /** It need not wait for the user: the end of a turn, or a prompt that nobody typed, will do. */
  joinsWork?: boolean;
  onRelease?: () => void;
  onConfirmed?: () => unknown;
  onDropped?: () => void;
}

interface Addition extends Partial<Attachment> {
  /** The session that the handoff was made from. */
  source: string;
  /** Whether the agent is then set to work. */
  continues?: boolean;
}

/** Adds a handoff to the running conversation, which loses nothing, by the quietest way that the agent offers. */
export async function addToConversation(
  context: SessionContext,
  handover: Handover,
  addition: Addition,
): Promise<void> {
  const { link, receipts, messages, agentName } = context;
  const { source, continues, onConfirmed, notice } = addition;
  receipts.arm(handover, source);
  if (await link.append(handover.text)) {
    receipts.expect(handover, 'whenever', onConfirmed);
    messages.say(message('plain', notice ?? ARMED));
  } else if (link.hooks.name === 'off') {
    await link.paste(handover.text);
    receipts.expect(handover, 'whenever', onConfirmed);
    messages.say(message('plain', `The handoff is pasted into ${agentName}. Press Enter there to send it.`));
    return;
  } else {
    if (handover.text.length > link.capacity) {
      throw new Failure(`${agentName} takes at most ${grouped(link.capacity)} characters. Drop or shorten something.`);
    }
    attachToNextPrompt(context, handover, { ...addition, notice: notice ?? `${ARMED}.` });
  }
  if (continues) void link.send({ prompt: CONTINUE_PROMPT }, new AbortController().signal);
}

/** Has an armed handoff go with the user's next prompt. Returns the way to drop it. */
export function attachToNextPrompt(context: SessionContext, handover: Handover, attachment: Attachment): () => void {
  const { link, receipts, messages } = context;
  const takeBack = link.outbox.put({
    goesAt: attachment.joinsWork ? ['prompt', 'notice', 'tool', 'turn-end'] : ['prompt'],
    async release() {
      endNotice();
      attachment.onRelease?.();
      receipts.expect(handover, 'now', attachment.onConfirmed);
      return handover;
    },
  });
  const drop = (): void => {
    endNotice();
    if (!takeBack()) return;
    withdrawDelivery(handover.id);
    attachment.onDropped?.();
  };
  const endNotice = messages.offer({ text: attachment.notice, drop });
  return drop;
}
