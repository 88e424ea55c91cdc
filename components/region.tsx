import { Box, type BoxProps } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { useRegion } from '../hooks/use-region.ts';

export function Region({ id, children, ...box }: BoxProps & { id: string; children?: ReactNode }): ReactElement {
  return (
    <Box ref={useRegion(id)} flexShrink={0} {...box}>
      {children}
    </Box>
  );
}
