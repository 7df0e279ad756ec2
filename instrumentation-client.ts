import * as z from 'zod';

// Runs before any schema is made. zod would otherwise try `eval`, which the pages' policy forbids.
z.config({ jitless: true });
