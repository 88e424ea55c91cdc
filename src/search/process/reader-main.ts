import { serveMainThread } from '../../platform/worker-server.ts';
import { readSession } from '../sources/read-session.ts';

serveMainThread({ readSession });
