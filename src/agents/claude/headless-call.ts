import * as v from 'valibot';
import { Failure } from '../../platform/failure.ts';
import type { HeadlessCall } from '../agent.ts';
import { connectionArguments } from '../argument-kinds.ts';
import { runHeadless } from '../run-headless.ts';
import { COMMAND_LINE } from './arguments.ts';

const Result = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ is_error: v.boolean(), result: v.optional(v.string(), '') }),
);

/** Safe mode runs no hook, plugin or MCP server, and reads no CLAUDE.md. */
const LEAVES_NO_TRACE = ['--safe-mode', '--no-session-persistence'];
// A permission mode would still let through whatever the user has allowed, so the tools go altogether.
const HAS_NO_TOOLS = ['--tools', '', '--strict-mcp-config', '--permission-mode', 'dontAsk', '--max-turns', '1'];
const SYSTEM_PROMPT = 'You write briefs of working sessions, and answer in JSON.';

export async function askHeadless(call: HeadlessCall): Promise<string> {
  const args = [
    ...['--print', '--output-format', 'json', '--system-prompt', SYSTEM_PROMPT],
    ...connectionArguments(call.launchArguments, COMMAND_LINE),
    ...(call.model ? [`--model=${call.model}`] : []),
  ];
  // In a prompt, @path would have Claude Code attach that file.
  const env = { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' };
  const { stdout, complaint } = await runHeadless(call, [...args, ...LEAVES_NO_TRACE, ...HAS_NO_TOOLS], env);
  const answer = v.safeParse(Result, stdout);
  if (!answer.success) throw new Failure(complaint);
  if (answer.output.is_error) throw new Failure(answer.output.result || 'the model gave no answer');
  return answer.output.result;
}
