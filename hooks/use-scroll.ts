import { useRef } from 'react';

/** The first row to show, so that rows `from` to `to` are in view. It moves only when it has to. */
export function useScroll({ from, to }: { from: number; to: number }, height: number, total: number): number {
  const top = useRef(0);
  top.current = Math.max(0, Math.min(from, Math.max(top.current, to - height + 1), total - height));
  return top.current;
}
