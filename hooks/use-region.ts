import type { DOMElement } from 'ink';
import { createContext, type RefCallback, useContext } from 'react';

/** The boxes whose place on screen the main thread needs to know: what can be clicked, and the cursor. */
export type Regions = Map<DOMElement, string>;

export const CURSOR_REGION = 'cursor';
export const RegionsContext = createContext<Regions>(new Map());

export function useRegion(id: string): RefCallback<DOMElement> {
  const regions = useContext(RegionsContext);
  return (element) => {
    if (!element) return;
    regions.set(element, id);
    return () => void regions.delete(element);
  };
}
