export interface Enclosed {
  /** What the opening's groups matched. */
  groups: string[];
  body: string;
  whole: string;
}

/**
 * Takes out each stretch from an opening to the first closing whose groups repeat the opening's first ones. One pattern
 * for both would search to the end of the text from every opening that is never closed.
 */
export function takeEnclosed(text: string, opening: RegExp, closing: RegExp): { found: Enclosed[]; rest: string } {
  const closings = [...text.matchAll(closing)];
  const nameOf = (match: string[]): string => match.slice(1, closings[0]?.length).join(' ');
  const last = new Map(closings.map((match) => [nameOf(match), match]));
  const found: Enclosed[] = [];
  let [rest, from] = ['', 0];
  for (const match of closings.length > 0 ? text.matchAll(opening) : []) {
    const bodyStart = match.index + match[0].length;
    const closer = last.get(nameOf(match));
    if (match.index < from || !closer || closer.index < bodyStart) continue;
    const bodyEnd = text.indexOf(closer[0], bodyStart);
    rest += text.slice(from, match.index);
    from = bodyEnd + closer[0].length;
    found.push({ groups: match.slice(1), body: text.slice(bodyStart, bodyEnd), whole: text.slice(match.index, from) });
  }
  return { found, rest: rest + text.slice(from) };
}
