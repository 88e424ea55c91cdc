export type Git = (...args: string[]) => Promise<string>;

interface GitOptions {
  /** How long git may be silent before it is ended. */
  timeoutMs?: number;
  config?: string[];
  /** Git's whole environment. By default it is ours, without the variables that steer git. */
  env?: NodeJS.ProcessEnv;
}

/** Git's answers as text. simple-git loads late, so that a command which needs no git does not wait for it. */
export function gitAt(baseDir: string, { timeoutMs = 0, config = [], env }: GitOptions = {}): Git {
  return async (...args) => {
    const { simpleGit } = await import('simple-git');
    const allowEnvironment = Object.keys(env ?? {});
    const client = simpleGit({ baseDir, config, timeout: { block: timeoutMs }, allowEnvironment });
    // Without this flag `git status` refreshes the index, and its lock can fail the agent's own commit.
    return (env ? client.env(env) : client).raw('--no-optional-locks', ...args);
  };
}
