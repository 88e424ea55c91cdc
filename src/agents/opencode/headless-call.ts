import { execa } from 'execa';
import { Failure } from '../../platform/failure.ts';
import { isObject, objectIn, parseObject, stringIn } from '../../platform/json.ts';
import type { HeadlessCall } from '../agent.ts';
import { runHeadless } from '../run-headless.ts';
import { BRIEF_AGENT, BRIEF_AGENTS } from './brief-agent.ts';
import { CONFIG_VARIABLE, configWith } from './config.ts';

/** OpenCode keeps no session anywhere but beside its credentials, so this one is deleted afterwards. */
export async function askHeadless(call: HeadlessCall): Promise<string> {
  const { executable, provider, model } = call;
  const args = [
    ...['run', '--pure', '--format', 'json', '--agent', BRIEF_AGENT, '--title', 'Brief for a handoff'],
    ...(provider && model ? [`--model=${provider}/${model}`] : []),
  ];
  // It would take PWD for its directory.
  const env = { PWD: undefined, [CONFIG_VARIABLE]: configWith(['agent', BRIEF_AGENT], BRIEF_AGENTS[BRIEF_AGENT]) };
  const { stdout, complaint } = await runHeadless(call, args, env);
  const events = stdout.split('\n').map(parseObject).filter(isObject);
  const sessionId = stringIn(events[0]?.sessionID);
  if (sessionId) await execa(executable, ['session', 'delete', '--pure', sessionId], { reject: false, input: '' });

  const answer = events.flatMap(({ type, part }) => (type === 'text' ? stringIn(objectIn(part).text) : [])).join('\n');
  if (answer) return answer;
  const error = objectIn(events.find(({ type }) => type === 'error')?.error);
  throw new Failure(stringIn(objectIn(error.data).message) || complaint);
}
