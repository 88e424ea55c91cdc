const SCRATCH =
  /(?:^|\/)(?:locks?\/|\.(?:playwright(?:-mcp|-cli)?|browser-(?:profile|data)|puppeteer)\/|logs\/[^/]*\.log$|[^/]*heartbeat[^/.]*(?:\.(?:json|txt|log))?$|[^/]*\.(?:lock|pid)(?:\/|$))/i;
/** These are named like locks, but are part of the project. */
const DEPENDENCY_LOCK =
  /(?:^|\/)(?:yarn|Cargo|poetry|uv|Gemfile|composer|flake|Pipfile|pubspec|mix|bun|deno|pdm|Podfile)\.lock$/;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|c|cc|cpp|h|cs|php|md)$/;

export const SKILL_FILE = /skills\/([\w.-]+)\/SKILL\.md/;

/** Windows does not tell cases or slashes apart. */
export function fileKey(path: string): string {
  return /^\w:|\\/.test(path) ? path.toLowerCase().replaceAll('\\', '/') : path;
}

/** From the session's directory if it is inside it. */
export function shownPath(path: string, directory: string): string {
  const isInside = fileKey(path).startsWith(fileKey(directory)) && /[\\/]/.test(path.charAt(directory.length));
  return isInside ? path.slice(directory.length + 1) : path.replace(/^\.\//, '');
}

/** Locks, heartbeats, logs and browsers' scratch folders: changed all the time, and never the work. */
export function isScratch(path: string): boolean {
  const slashed = path.replaceAll('\\', '/');
  return SCRATCH.test(slashed) && !DEPENDENCY_LOCK.test(slashed) && !SOURCE_FILE.test(slashed);
}

/** Models now and then put a command where a path belongs. */
export function isPath(text: string): boolean {
  return text !== '' && text.length <= 1024 && !/[\n`*]|&&|\$\(| [|>;] | --?[a-z]/.test(text);
}
