import * as v from 'valibot';
import { Failure } from '../../failure.ts';
import type { ForkRequest } from '../agent.ts';
import { runHeadless } from '../run-headless.ts';

const Result = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ is_error: v.boolean(), result: v.optional(v.string(), '') }),
);

const LEAVES_NO_TRACE = ['--fork-session', '--no-session-persistence', '--settings', '{"disableAllHooks":true}'];
// A permission mode would still let through whatever the user has allowed, so the tools go altogether.
const HAS_NO_TOOLS = ['--tools', '', '--strict-mcp-config', '--permission-mode', 'dontAsk', '--max-turns', '1'];

export async function forkHeadless(request: ForkRequest): Promise<string> {
  const args = ['--print', '--output-format', 'json', '--resume', request.transcript];
  const { stdout, complaint } = await runHeadless(request, [...args, ...LEAVES_NO_TRACE, ...HAS_NO_TOOLS]);
  const answer = v.safeParse(Result, stdout);
  if (!answer.success) throw new Failure(complaint);
  if (answer.output.is_error) throw new Failure(answer.output.result || 'the model gave no answer');
  return answer.output.result;
}
