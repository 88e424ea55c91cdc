import { readSession } from '../../search/sources/read-session.ts';
import { serveMainThread } from '../worker-server.ts';

serveMainThread({ readSession });
