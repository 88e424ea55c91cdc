export * from '../secrets/redact.ts';
