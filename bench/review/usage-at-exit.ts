// Loaded ahead of a command, to tell the process that started it what the command used.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
