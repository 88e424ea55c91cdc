import { SECTION_IDS, SECTION_TITLES } from '../../../handoff/model.ts';
import { missingFrom } from '../../../handoff/render/missing-from.ts';
import { Failure } from '../../../platform/failure.ts';
import type { SessionContext } from '../live/session-context.ts';

/** What the agent's latest summary of its own left out and the handoff holds, as a page to read. */
export async function summaryLoss({ live, agentName }: SessionContext): Promise<{ title: string; text: string }> {
  const { summary } = await live.status();
  if (!summary) throw new Failure(`${agentName} has written no summary that can be read.`);
  const lost = missingFrom(await live.annotated(), summary).items.filter((item) => {
    return !item.dropped && !summary.includes(item.text);
  });
  const sections = SECTION_IDS.flatMap((id) => {
    const lines = lost.filter(({ section }) => section === id).map(({ text }) => `- ${text}`);
    return lines.length > 0 ? [[`${id}. ${SECTION_TITLES[id]}`, ...lines].join('\n')] : [];
  });
  return {
    title: `What ${agentName}'s own summary dropped`,
    text: [...(sections.length > 0 ? sections : ['Nothing.']), `Its summary:\n${summary}`].join('\n\n'),
  };
}
