// The screen worker: views in, frames out. It holds nothing that a crash could lose.

import { serveMainThread } from '../src/platform/worker-server.ts';
import type { ScreenFunctions } from '../src/ui/view.ts';
import { Canvas } from './canvas.tsx';
import { Notice } from './notice.tsx';
import { Pane } from './pane/pane.tsx';
import { StatusLine } from './pane/status-line.tsx';
import { Review } from './review/review.tsx';

const canvases = { pane: new Canvas(), review: new Canvas(), notice: new Canvas(), status: new Canvas() };

serveMainThread<ScreenFunctions>({
  draw: ({ pane, review, notice, status }) => ({
    pane: pane && canvases.pane.draw(<Pane view={pane} />, pane.size.columns),
    review: review && canvases.review.draw(<Review view={review} />, review.size.columns),
    status: status && canvases.status.draw(<StatusLine view={status} />, status.columns),
    notice: notice && canvases.notice.draw(<Notice {...notice} />, notice.columns),
  }),
});
