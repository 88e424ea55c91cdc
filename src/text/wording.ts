export function grouped(count: number): string {
  // The first toLocaleString would cost 20 ms.
  return String(count).replace(/\B(?=(?:\d{3}){1,6}$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Names the first few, for a message that must stay one line. */
export function someOf(names: readonly string[], most = 3): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + rest;
}

export function inThousands(count: number): string {
  return count < 1000 ? String(count) : `${Math.round(count / 1000)}k`;
}

const MINUTE_MS = 60_000;

export function ageOf(time: number, now: number): string {
  const minutes = Math.floor((now - time) / MINUTE_MS);
  if (minutes < 1) return 'now';
  if (minutes < 60) return `${minutes}m`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}

export function agoOf(time: number, now: number): string {
  const age = ageOf(time, now);
  return age === 'now' ? 'just now' : `${age} ago`;
}
