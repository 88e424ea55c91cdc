import { spawnSync } from 'node:child_process';

const WORD = /^[a-z][a-z\d-]*$/;
/** The usage line of a subcommand has its name after the program's. */
const NO_SUBCOMMAND = /^Usage: \S+ \[options\]/im;
const TIMEOUT_MS = 5000;

/**
 * Each release brings subcommands, some of them hidden, and our arguments in front would turn one into a prompt.
 * A prompt of one word is rare, so for a first argument like that the agent is asked.
 */
export function hasSubcommand(executable: string, word: string): boolean {
  if (!WORD.test(word)) return false;
  const { stdout } = spawnSync(executable, [word, '--help'], { encoding: 'utf8', timeout: TIMEOUT_MS, input: '' });
  return !NO_SUBCOMMAND.test(stdout ?? '');
}
