import { codeOf, Failure, messageOf } from '../platform/failure.ts';

/** Words a file system error for the user. */
export function unreadable(path: string, cause: unknown): Failure {
  if (cause instanceof Failure) return cause;
  const explanations: Record<string, string> = {
    ENOENT: `There is no transcript at ${path}. Check the path; agents also delete old transcripts.`,
    EISDIR: `${path} is a directory. Name a transcript (.jsonl) inside it.`,
    EACCES: `Cannot read ${path}: permission denied. Check the file's owner and mode.`,
    ESPIPE: `${path} is a pipe. Save the transcript to a file first.`,
  };
  return new Failure(explanations[codeOf(cause) ?? ''] ?? `Cannot read ${path}: ${messageOf(cause)}.`, { cause });
}
