import { findExecutable } from '../agents/find-executable.ts';
import { agentCalled } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { CONTINUE_PROMPT } from '../handoff/continue-prompt.ts';
import { Failure } from '../platform/failure.ts';
import type { Settings } from '../settings/definitions.ts';
import { type Bundle, bundleFromText, LARGEST_README, loadBundle } from '../share/load-bundle.ts';
import { pickUp } from '../share/pick-up.ts';
import { grouped } from '../text/wording.ts';
import { complain, hasTerminal, print } from './output.ts';
import { readInput } from './read-input.ts';

/** The handoff goes as the agent's first prompt, and Linux takes 128 KiB in one argument. */
const LONGEST_PROMPT_BYTES = 120_000;

export interface PickupOptions {
  apply?: boolean;
  print?: boolean;
  agent?: string;
}

export async function pickup(given: string | undefined, agentArgs: string[], options: PickupOptions): Promise<number> {
  const { settings, warnings } = loadSettings();
  const agent = agentCalled(options.agent);
  const bundle = await bundleNamed(given, settings);
  const starts = !options.print && hasTerminal();
  // What would stop the agent from starting must come before the tree is changed.
  if (starts) findExecutable(agent, settings);
  if (starts && Buffer.byteLength(bundle.text) > LONGEST_PROMPT_BYTES) {
    throw new Failure(
      `The handoff is over ${grouped(LONGEST_PROMPT_BYTES)} bytes, too long to start from. Use --print.`,
    );
  }

  const { text, news } = await pickUp(bundle, process.cwd(), options.apply ?? false);
  if (news) complain(news);
  if (starts)
    return (await import('./run-agent.ts')).runAgent([agent.id, `${text}\n\n${CONTINUE_PROMPT}`, ...agentArgs]);
  warnings.forEach(complain);
  print(text);
  return 0;
}

async function bundleNamed(given: string | undefined, settings: Settings): Promise<Bundle> {
  if (given !== undefined && given !== '-') return loadBundle(given, settings, process.cwd());
  if (given === '-' || !process.stdin.isTTY)
    return bundleFromText(await readInput('-', LARGEST_README), 'Standard input');
  const copied = await (await import('clipboardy')).default.read().catch(() => {
    throw new Failure('There is no clipboard to read. Name a slug, a folder or a file.', { exitCode: 2 });
  });
  return bundleFromText(copied, 'The clipboard');
}
