import { basename } from 'node:path';
import which from 'which';
import { PasteLink } from '../agents/link/paste-link.ts';
import { loadSettings } from '../agents/settings.ts';
import { hostProgram } from '../hosts/wrapper/launch/host-program.ts';
import type { Program } from '../hosts/wrapper/launch/program.ts';
import { Failure } from '../platform/failure.ts';
import { runPlainly } from '../platform/run-plainly.ts';
import { HostSocket } from '../platform/socket.ts';
import { hasTerminal } from './output.ts';

export async function wrap(command: string, args: readonly string[]): Promise<number> {
  const executable = which.sync(command, { nothrow: true });
  if (!executable) throw new Failure(`Cannot run "${command}": it is neither on PATH nor an executable file.`);
  if (!hasTerminal()) return runPlainly(executable, args);
  const { settings, warnings } = loadSettings();
  const name = basename(command);
  const socket = new HostSocket();
  const connect: Program['connect'] = async (keyboard) => new PasteLink(keyboard);
  return hostProgram(
    { name, isAgent: false, executable, args, ownArgs: args, env: process.env, socket, connect },
    { settings, warnings, intercepts: false, quiet: false },
  );
}
