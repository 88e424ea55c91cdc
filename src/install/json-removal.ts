import { createScanner, findNodeAtLocation, type JSONPath, parseTree } from 'jsonc-parser';

/** Takes out a value, and whatever held nothing else. */
export function withoutValue(text: string, place: JSONPath): string {
  const tree = parseTree(text);
  const holder = place.slice(0, -1);
  const isAlone = tree && holder.length > 0 && findNodeAtLocation(tree, holder)?.children?.length === 1;
  return isAlone ? withoutValue(text, holder) : cutOut(text, place);
}

/** The library's own removal would take the comments before the value with it. */
function cutOut(text: string, place: JSONPath): string {
  const tree = parseTree(text);
  const value = tree && findNodeAtLocation(tree, place);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node || !siblings) return text;
  const before = siblings[siblings.indexOf(node) - 1];
  const neighbour = before ?? node;
  const scanner = createScanner(text, true);
  scanner.setPosition(neighbour.offset + neighbour.length);
  scanner.scan();
  const comma = text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  const end = node.offset + node.length;
  // The line break before it may end a comment, and so goes only if another follows.
  const start = /^,?[ \t]*\r?\n/.test(text.slice(end)) ? text.slice(0, node.offset).trimEnd().length : node.offset;
  const cuts = [[start, end], ...(comma === undefined ? [] : [[comma, comma + 1]])];
  return cuts
    .sort(([one = 0], [other = 0]) => other - one)
    .reduce((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), text);
}
