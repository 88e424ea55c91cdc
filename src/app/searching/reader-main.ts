import { readSession } from '../../search/sources/read-session.ts';
import { serveMainThread } from '../threads/worker-server.ts';

serveMainThread({ readSession });
