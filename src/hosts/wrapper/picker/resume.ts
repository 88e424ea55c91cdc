import { existsSync } from 'node:fs';
import type { Agent } from '../../../agents/agent.ts';
import { findExecutable } from '../../../agents/find-executable.ts';
import { checkoutAt, projectAt } from '../../../git/project.ts';
import { newItem } from '../../../handoff/edits/marking.ts';
import { runningSessions } from '../../../lifecycle/launches.ts';
import type { OpeningHandoff } from '../../../lifecycle/openings.ts';
import { Failure } from '../../../platform/failure.ts';
import type { Entry } from '../../../search/entry.ts';
import { membershipOf } from '../../../search/projects.ts';
import { hasTranscript } from '../../../search/situation.ts';
import { oneLine, plainText } from '../../../text/plain-text.ts';
import { Menu } from '../../../ui/picker/menu.ts';
import type { ActionParts } from './action-parts.ts';
import { handoffOfItems } from './handoff-of-items.ts';

const INSTEAD = 'Start afresh from its handoff instead.';
const BRIEFING = 'This conversation has moved to another directory. Read section C before you touch a file.';

/** In its own directory. If that is gone, the user is asked where. */
export async function resume(
  { settings, project, start }: ActionParts,
  entry: Entry,
  agent: Agent,
): Promise<Menu | undefined> {
  const { id, path, directory } = entry;
  if (runningSessions().some(({ session }) => session?.id === id))
    throw new Failure('It is running now, in another terminal.');
  if (!(await hasTranscript(entry))) throw new Failure(`Its transcript has been deleted. ${INSTEAD}`);
  // The id comes from a file's name, and must not be taken for an option.
  if (id.startsWith('-')) throw new Failure(`${agent.name} has no session "${id}". ${INSTEAD}`);
  findExecutable(agent, settings);
  if (existsSync(directory)) return void start({ agent, directory, args: agent.resumeArguments(id) });

  // Only the repository knows of a worktree that went before its session was indexed.
  const main = membershipOf(project)(directory, entry.project)
    ? projectAt(project).directory
    : entry.project?.directory;
  const places = [
    ...(main !== undefined && main !== project && existsSync(main) ? [{ name: 'In the main checkout', at: main }] : []),
    { name: main === project ? 'Here, in the main checkout' : 'Here', at: project },
  ];
  const options = places.map(({ name, at }) => ({
    label: oneLine(plainText(`${name}: ${at}`)),
    run: async () =>
      void start({ agent, directory: at, args: agent.resumeArguments(id, at, path), opening: moveOf(entry, at) }),
  }));
  return new Menu(oneLine(plainText(`Its directory, ${directory}, is gone. Resume it`)), options);
}

function moveOf({ id, agent, directory: gone, branch: old }: Entry, directory: string): OpeningHandoff {
  const { branch } = checkoutAt(directory);
  const on = (name?: string): string => (name ? `, on branch \`${name}\`` : '');
  const facts = [
    `This conversation ran in ${gone}${on(old)}. That directory is gone, with whatever was not committed there.`,
    `It has been resumed in ${directory}${on(branch)}. Use paths under that, and check which earlier changes are in it.`,
  ];
  const items = facts.map((fact) => newItem('C', plainText(fact)));
  const handoff = handoffOfItems(items, { sessionId: id, agent, directory }, { briefing: BRIEFING });
  return { ...handoff, offer: 'The agent is told of the move with your first prompt.' };
}
