import { resolve } from 'node:path';
import { type CommandLine, classifyArguments, setOf } from '../argument-kinds.ts';

export const COMMAND_LINE: CommandLine = {
  // With `attach`, the conversation runs in a server that has none of our plugins.
  subcommands: setOf(`
    acp agent attach auth completion console db debug export generate github import mcp models plug plugin pr providers
    run serve session stats uninstall upgrade web`),
  notInteractive: /^(-[hv]|--(help|version))$/,
  connection: setOf(''),
  needsValue: setOf(`
    --agent --cors --hostname --log-level --mdns-domain -m --model --port --prompt --replay-limit -s --session`),
};

export function projectIn(args: readonly string[]): string {
  return resolve(classifyArguments(args, COMMAND_LINE).operands[0] ?? '');
}

export function resumeArguments(sessionId: string, movedTo?: string): string[] {
  return [...(movedTo ? [movedTo] : []), '--session', sessionId];
}

/** The session that these arguments reopen in a directory that they name. */
export function sessionMovedBy([directory = '-', option, sessionId]: readonly string[]): string | undefined {
  return !directory.startsWith('-') && option === '--session' ? sessionId : undefined;
}
