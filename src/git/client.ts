import { messageOf } from '../platform/failure.ts';
import { namedRepositoryAround, surroundingsOf, WITHOUT_MONITOR } from './environment.ts';
import { GitRefusal, notInstalled, stuck } from './failures.ts';

export type Git = (...args: string[]) => Promise<string>;

const SILENCE_MS = 25_000;

interface GitOptions {
  /** How long git may be silent before it is ended. */
  timeoutMs?: number;
  config?: string[];
  /** For a repository of ours, which `GIT_DIR` and its like do not mean, wherever it lies. */
  isOurs?: boolean;
  /** Git's whole environment, in place of ours. */
  env?: NodeJS.ProcessEnv;
}

/** Git's answers as text. simple-git loads late, so that a command which needs no git does not wait for it. */
export function gitAt(baseDir: string, { timeoutMs = SILENCE_MS, config = [], isOurs, env }: GitOptions = {}): Git {
  const surroundings = surroundingsOf(isOurs ? undefined : namedRepositoryAround(baseDir));
  return async (...args) => {
    const { simpleGit } = await import('simple-git');
    const stop = new AbortController();
    const client = simpleGit({
      baseDir,
      abort: stop.signal,
      config: [WITHOUT_MONITOR, ...config],
      // simple-git drops every variable that steers git, and refuses these two kinds of option, unless it is told.
      allowEnvironment: Object.keys(env ?? surroundings.env),
      unsafe: { allowUnsafeConfigPaths: true, allowUnsafeFsMonitor: true },
    });
    if (env) client.env(env);
    return new Promise((resolve, reject) => {
      // simple-git's own timeout goes on waiting for a git that ignores its signal.
      const silence = setTimeout(() => {
        reject(stuck(args[0], timeoutMs));
        stop.abort();
      }, timeoutMs);
      client
        .outputHandler((_command, stdout, stderr) => {
          for (const stream of [stdout, stderr]) stream.on('data', () => silence.refresh());
        })
        .raw(...surroundings.options, ...args)
        .then(resolve, (error: unknown) => reject(failureOf(messageOf(error))))
        .finally(() => clearTimeout(silence));
    });
  };
}

/** The words are Node's, not git's. */
function failureOf(message: string): Error {
  return message.includes('spawn git ENOENT') ? notInstalled() : new GitRefusal(message.trim());
}
