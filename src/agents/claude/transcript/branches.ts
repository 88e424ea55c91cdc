// A transcript is a tree: each record names its parent. A rewind starts a branch, and so does a second terminal.
import { statSync } from 'node:fs';
import { readLines } from '../../../transcript/jsonl/read-records.ts';
import type { LastMessage } from '../../../transcript/session-source.ts';

/** Two full contexts or so. Further back, a branch is told only by its first prompt, as the reader does. */
const RECENT_BYTES = 8 * 2 ** 20;
const HEAD_BYTES = 400;
const ID_BYTES = 80;
// Inside a JSON string every quote is escaped, so none of these can match a message's text.
const PARENT = /^\{"parentUuid":(?:null|"([^"]+)")(?:,"logicalParentUuid":"([^"]+)")?/;
const OWN_ID = Buffer.from('"uuid":"');
const TURN_ID = /"promptId":"([^"]+)"/;
const USERS = '"type":"user","message":{"role":"user","content":';
const QUEUED = '{"type":"queue-operation"';
const NO_PROMPT = /^(?:"<(?:command-name|local-command-)|\[\{(?:"type":"tool_result",)?"tool_use_id")/;
const BY_MACHINE = /"(?:isMeta|isCompactSummary)":true|"rowSource":"hook"/;

interface Node {
  offset: number;
  id: string;
  turnId?: string;
  parent?: Node;
  /** Where the chain breaks, the order of the file is all there is to go by. */
  previous?: Node;
  isPrompt: boolean;
  /** The offsets of the messages that were queued just after it. Their records are in no chain. */
  queued: number[];
}

/** The chained records from byte `from` on. Only their ends are decoded. */
async function readTree(path: string, from: number): Promise<Node[]> {
  const nodes: Node[] = [];
  const byId = new Map<string, Node>();
  for await (const { bytes, offset } of readLines(path, from)) {
    const head = bytes?.toString('latin1', 0, HEAD_BYTES) ?? '';
    const [opening, parentId, compactedId] = PARENT.exec(head) ?? [];
    if (head.startsWith(QUEUED)) nodes.at(-1)?.queued.push(offset);
    if (!bytes || !opening || head.includes('"isSidechain":true')) continue;
    const idAt = bytes.lastIndexOf(OWN_ID) + OWN_ID.length;
    const [id = ''] = bytes.toString('latin1', idAt, idAt + ID_BYTES).split('"', 1);
    const content = head.split(USERS)[1];
    // The turns that /rewind has summarised were not undone, though its boundary points past them.
    const isPartial = compactedId !== undefined && bytes.includes('"messagesSummarized":');
    const parent = isPartial ? nodes.at(-1) : byId.get(parentId ?? compactedId ?? '');
    const isPrompt =
      content !== undefined &&
      !NO_PROMPT.test(content) &&
      !BY_MACHINE.test(bytes.toString('latin1', Math.max(0, idAt - HEAD_BYTES), idAt + HEAD_BYTES));
    // As after a rewind to the very start.
    const isFirst = !parentId && !compactedId && head.includes(USERS) && bytes.includes('"promptIndex":1,');
    const node = {
      offset,
      id,
      parent,
      isPrompt,
      queued: [],
      previous: isFirst ? undefined : nodes.at(-1),
      turnId: TURN_ID.exec(head)?.[1],
    };
    nodes.push(node);
    byId.set(id, node);
  }
  return nodes;
}

/** One compaction asks for it several times. */
let lastTree: { stamp: string; nodes: Node[] } | undefined;

async function recentTree(path: string): Promise<Node[]> {
  const { size = 0, mtimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
  if (size === 0) return [];
  const stamp = `${path} ${size} ${mtimeMs}`;
  const nodes = lastTree?.stamp === stamp ? lastTree.nodes : await readTree(path, Math.max(0, size - RECENT_BYTES));
  lastTree = { stamp, nodes };
  return nodes;
}

function leafOf(nodes: readonly Node[], { ids, asOf = 0 }: LastMessage): Node | undefined {
  const named = ids.map((id) => nodes.findLast((node) => node.id === id || node.turnId === id)).find(Boolean);
  if (!named) return nodes.at(-1);
  const since = new Set([named]);
  for (const node of nodes) {
    if (node.parent && since.has(node.parent) && !(node.isPrompt && node.offset < asOf)) since.add(node);
  }
  return [...since].at(-1);
}

/** The offsets of the records in turns that do not lead to the last message. Parallel results are in no such turn. */
export async function otherBranches(path: string, lastMessage: LastMessage = { ids: [] }): Promise<number[]> {
  const nodes = await recentTree(path);
  const leaf = leafOf(nodes, lastMessage);
  // Records are written again after a compaction, under their old ids.
  const onBranch = new Set<string>();
  for (let node = leaf; node; node = node.parent ?? node.previous) onBranch.add(node.id);
  const others = new Set<Node>();
  for (const node of nodes) {
    if (!onBranch.has(node.id) && (node.isPrompt || (node.parent && others.has(node.parent)))) others.add(node);
  }
  return [...others].flatMap(({ offset, queued }) => [offset, ...queued]);
}

/** Whether every one of these messages has its record. */
export async function holdsAll(path: string, ids: readonly string[]): Promise<boolean> {
  const areIn = (nodes: readonly Node[]): boolean => {
    const recorded = new Set(nodes.map(({ id }) => id));
    return ids.every((id) => recorded.has(id));
  };
  return areIn(await recentTree(path)) || (statSync(path).size > RECENT_BYTES && areIn(await readTree(path, 0)));
}
