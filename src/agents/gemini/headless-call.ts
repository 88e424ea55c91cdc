import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../platform/failure.ts';
import { objectIn, objectWithin, stringIn } from '../../platform/json.ts';
import { replaceFile } from '../../store/files.ts';
import type { HeadlessCall } from '../agent.ts';
import { runHeadless } from '../run-headless.ts';
import { BRIEF_PROJECT } from './home.ts';
import { geminiSource } from './transcript/format.ts';

/** No flag turns hooks off, but a project's settings can. So the call is made in a project of ours. */
const PROJECT_FILES = {
  '.gemini/settings.json': JSON.stringify({
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    context: { includeDirectoryTree: false },
  }),
  'no-tools.toml': '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n',
  'system.md': 'You write briefs of working sessions, and answer in JSON.\n',
};

export async function askHeadless(call: HeadlessCall): Promise<string> {
  for (const [name, content] of Object.entries(PROJECT_FILES))
    replaceFile(join(BRIEF_PROJECT, name), content, { fsync: false });
  const id = randomUUID();
  const args = [
    ...['--output-format=json', `--session-id=${id}`, ...(call.model ? [`--model=${call.model}`] : [])],
    ...['--extensions=none', '--allowed-mcp-server-names=none', '--policy=no-tools.toml'],
  ];
  // In one process, it starts sooner and ends when it is told to.
  const env = { GEMINI_CLI_TRUST_WORKSPACE: 'true', GEMINI_SYSTEM_MD: 'system.md', GEMINI_CLI_NO_RELAUNCH: 'true' };
  // In a prompt, @path would have Gemini attach that file.
  const prompt = call.prompt.replaceAll('@', '\\@');
  try {
    const { stdout, complaint } = await runHeadless({ ...call, prompt, directory: BRIEF_PROJECT }, args, env);
    const { response, error } = objectWithin(stdout) ?? {};
    if (typeof response === 'string' && !error) return response;
    throw new Failure(stringIn(objectIn(error).message) || complaint);
  } finally {
    const left = (await geminiSource.list(process.env)).find((session) => session.id === id);
    if (left) rmSync(left.location, { force: true });
  }
}
