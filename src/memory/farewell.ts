export const FAREWELLS = ['bye', 'done', 'handoff', '收工', '結束'];

/** Whether a whole message is one of the words that end a session. */
export function isFarewell(message: string): boolean {
  return FAREWELLS.includes(/^\s*([^\s.!。！]+)[\s.!。！]*$/.exec(message)?.[1]?.toLowerCase() ?? '');
}
