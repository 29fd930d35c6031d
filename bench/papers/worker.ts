import { serveJob } from '../support/serve-job.js';
import { runJob } from './run-job.js';

await serveJob(runJob);
