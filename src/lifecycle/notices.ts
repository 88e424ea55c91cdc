// All that the lifecycle says.
import { counted, grouped } from '../text/wording.ts';

export interface Notice {
  tone: 'plain' | 'good' | 'warning';
  text: string;
}

interface Circumstances {
  agentName: string;
  limits: { capacity: number };
  clearingEnds?: string[];
}

export const plain = (text: string): Notice => ({ tone: 'plain', text });
export const warning = (text: string): Notice => ({ tone: 'warning', text });

export const ARMED = 'armed: goes with your next prompt';
export const HANDING_OFF = plain('Handing off…');
export const CUT_SHORT = warning("The last session here was cut short. Its handoff is in the pane's archive.");
export const UNCONFIRMED = warning(
  'Could not confirm the handoff. If it is still missing, it goes again with your next prompt.',
);
export const LOST_TWICE = warning('The handoff was sent twice, and did not arrive. It is not sent again.');
export const SUMMARY_HINT = plain('In the pane, d shows what its own summary dropped.');
export const WITHOUT_HOOKS = 'Saved, but without hooks it cannot replace the conversation. Press y to copy it.';
const IN_THE_ARCHIVE = "It is saved: open it from the pane's archive to add it to the conversation.";

export const OFFERS = {
  background: 'The cleared work goes with your next prompt.',
  leftOver: 'Your last handoff goes with your next prompt.',
};

/** The agent shows these, and its model reads them, so they are short. */
export const REFUSALS = {
  reviewing: 'handoff-tui has opened the review.',
  cancelled: 'Review closed; the conversation is as it was.',
  clearing: 'Handing off.',
};

export const ADVICE = {
  clear: 'Type /clear, and the handoff goes with it.',
  compact: 'Type /compact.',
  continue: 'Tell it to continue.',
};

export function saved({ agentName }: Circumstances): Notice {
  return plain(`The handoff is saved, and goes as soon as ${agentName} is free.`);
}

export function grown({ agentName }: Circumstances): string {
  return `${agentName} took a turn meanwhile. It is folded in: look again, then Enter.`;
}

export function keepingAlive({ agentName, clearingEnds = [] }: Circumstances): string {
  return `Clearing would end ${clearingEnds.join(' and ')}, so ${agentName} compacts, and this follows its summary.`;
}

export function tooLongToClear({ limits }: Circumstances): string {
  return `Clearing carries at most ${grouped(limits.capacity)} characters. Drop or shorten something.`;
}

export function tooLongToAdd({ agentName, limits }: Circumstances): string {
  return `${agentName} takes at most ${grouped(limits.capacity)} characters. Drop or shorten something.`;
}

export function pasted({ agentName }: Circumstances): Notice {
  return plain(`The handoff is pasted into ${agentName}. Press Enter there to send it.`);
}

export function standingAside(why: string, { agentName }: Circumstances): Notice {
  return warning(`${why} ${agentName} compacts by itself this time.`);
}

export function withoutHandoff(why: string, { agentName }: Circumstances): Notice {
  return warning(`${why} ${agentName} compacts without a handoff this time.`);
}

export function withoutBrief(why: string, { agentName }: Circumstances): Notice {
  return warning(`${why} ${agentName} compacts by itself, and the handoff is added to its summary.`);
}

export function unsent(why: string): Notice {
  return warning(`${why} ${IN_THE_ARCHIVE}`);
}

export function receipt(arrived: number, sent: number): Notice {
  if (arrived < sent) return unsent(`Only ${grouped(arrived)} of ${counted(sent, 'character')} arrived.`);
  return { tone: 'good', text: `delivered, ${counted(arrived, 'character')}` };
}

export function reset(modes: readonly string[]): Notice {
  return plain(`/clear has reset ${modes.join(' and ')}.`);
}
