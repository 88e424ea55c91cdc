import { Failure } from '../platform/failure.ts';

/** Its message is a clause, to which the caller adds what could not be done. */
export class GitFailure extends Failure {}

/** Git ran, and said no. The message is its own, in the user's language: show it, and never look into it. */
export class GitRefusal extends GitFailure {}

export const notInstalled = (): Failure => new GitFailure('git is not installed');

export function stuck(command: string | undefined, timeoutMs: number): Failure {
  return new GitFailure(`\`git ${command}\` gave no answer for ${timeoutMs / 1000} s, and was stopped`);
}

/** For a question that git may answer by refusing. Its absence or its silence is no answer, and still throws. */
export function unlessRefused<Answer>(question: Promise<Answer>): Promise<Answer | undefined> {
  return question.catch((error: unknown) => {
    if (error instanceof GitRefusal) return undefined;
    throw error;
  });
}
