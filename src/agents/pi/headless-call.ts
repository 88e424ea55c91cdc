import { Failure } from '../../platform/failure.ts';
import type { HeadlessCall } from '../agent.ts';
import { connectionArguments } from '../argument-kinds.ts';
import { runHeadless } from '../run-headless.ts';
import { COMMAND_LINE } from './arguments.ts';
import { BRIEF_SYSTEM_PROMPT } from './protocol.ts';

const HAS_ONLY_THE_PROMPT = ['--no-tools', '--no-extensions', '--no-skills', '--no-context-files', '--no-approve'];

export async function askHeadless(call: HeadlessCall): Promise<string> {
  const { launchArguments, model, provider } = call;
  const { stdout, complaint } = await runHeadless(call, [
    ...['--print', '--no-session', ...HAS_ONLY_THE_PROMPT, '--system-prompt', BRIEF_SYSTEM_PROMPT],
    ...connectionArguments(launchArguments, COMMAND_LINE),
    ...(model && provider ? ['--provider', provider, '--model', model] : []),
  ]);
  if (!stdout.trim()) throw new Failure(complaint);
  return stdout;
}
