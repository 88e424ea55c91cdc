export interface DirtyFile {
  /** From the top of the working tree. A folder that is untracked as a whole ends in a slash. */
  path: string;
  state: 'changed' | 'conflicted' | 'untracked';
}

export interface Status {
  /** Absent when HEAD is detached. */
  branch?: string;
  /** Absent before the first commit. */
  commit?: string;
  upstream?: string;
  /** Absent if there is no upstream, or it has been deleted. */
  distance?: { ahead: number; behind: number };
  stashes: number;
  files: DirtyFile[];
}

/** By an entry's first character: its state, and how many fields come before its path. */
const ENTRIES: Record<string, [DirtyFile['state'], number]> = {
  1: ['changed', 8],
  2: ['changed', 9],
  u: ['conflicted', 10],
  '?': ['untracked', 1],
};

/** Reads the output of `git status --porcelain=v2 --branch --show-stash -z`. */
export function parseStatus(listing: string): Status {
  const headers = new Map<string, string>();
  const files: DirtyFile[] = [];
  const records = listing.split('\0').values();
  for (const record of records) {
    const fields = record.split(' ');
    const [type = '', name = ''] = fields;
    const entry = ENTRIES[type];
    if (type === '#') headers.set(name, fields.slice(2).join(' '));
    if (entry) files.push({ state: entry[0], path: fields.slice(entry[1]).join(' ') });
    // A rename is followed by its old path.
    if (type === '2') records.next();
  }
  const known = (name: string, placeholder: string): string | undefined =>
    headers.get(name) === placeholder ? undefined : headers.get(name);
  const distance = /\+(\d+) -(\d+)/.exec(headers.get('branch.ab') ?? '');
  return {
    branch: known('branch.head', '(detached)'),
    commit: known('branch.oid', '(initial)'),
    upstream: headers.get('branch.upstream'),
    distance: distance ? { ahead: Number(distance[1]), behind: Number(distance[2]) } : undefined,
    stashes: Number(headers.get('stash') ?? 0),
    files,
  };
}
