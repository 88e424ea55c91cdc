import { findExecutable } from '../agents/find-executable.ts';
import { AGENTS } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { annotate } from '../handoff/edits/annotations.ts';
import type { KeptBrief } from '../handoff/edits/brief.ts';
import { requestBrief } from '../handoff/edits/briefing.ts';
import type { Handoff } from '../handoff/model.ts';
import { renderHandoff } from '../handoff/render/render.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { readRecordedSession } from '../search/recorded-session.ts';
import type { Settings } from '../settings/definitions.ts';
import { counted } from '../text/wording.ts';
import type { SessionStatus } from '../transcript/session-stats.ts';
import { complain, print } from './output.ts';

export interface BuildOptions {
  budget?: string;
  json?: boolean;
  draft?: boolean;
}

const JSON_VERSION = 1;

export async function build(target: string | undefined, options: BuildOptions): Promise<void> {
  const { settings, warnings } = loadSettings({ budget: options.budget });
  warnings.forEach(complain);
  const handoff = await recordedHandoff(target, settings, options);

  const { text, fates, overBudget } = renderHandoff(handoff, { budget: settings.budget, now: new Date() });
  if (overBudget)
    complain(`Pinned and edited items take the handoff to ${counted(text.length, 'character')}, over its budget.`);
  if (!options.json) return print(text);
  const items = handoff.items
    .filter((item) => !item.dropped)
    .map(({ id, section, kind, text, origin, source, pinned = false, edited = false }) => {
      return { id, section, kind, text, origin, pinned, edited, fate: fates[id], source };
    });
  print(JSON.stringify({ version: JSON_VERSION, origin: handoff.origin, text, overBudget, items }, null, 2));
}

/** With the user's marks, and the model's brief if that is asked for and can be had. */
export async function recordedHandoff(
  target: string | undefined,
  settings: Settings,
  options: { draft?: boolean },
): Promise<Handoff> {
  const { snapshot, annotations } = await readRecordedSession(target, settings);
  snapshot.status.notices.forEach(complain);

  const handoff = annotate(snapshot, annotations);
  if (!options.draft) return handoff;
  try {
    return annotate(snapshot, { ...annotations, brief: await briefOf(handoff, snapshot.status, settings) });
  } catch (error) {
    complain(messageOf(error));
    return handoff;
  }
}

function briefOf(handoff: Handoff, { model, provider }: SessionStatus, settings: Settings): Promise<KeptBrief> {
  if (settings.draft === 'off') throw new Failure('No brief from the model: the draft setting is off.');
  const { agent: name, directory } = handoff.origin;
  const agent = AGENTS.find((candidate) => candidate.name === name);
  if (!agent) throw new Failure(`No brief from the model: ${name} cannot be asked for one.`);
  const call = { executable: findExecutable(agent, settings), launchArguments: [], directory, model, provider };
  return requestBrief((request, signal) => agent.askHeadless({ ...call, prompt: request.withLog(), signal }), {
    handoff,
  });
}
