const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)? ?(Z|[+-]\d\d:?\d\d)?$/;
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** The time on this machine's clock, with its offset: `2026-07-26T10:15:00+08:00`. */
export function localTimestamp(time: Date): string {
  const offset = -time.getTimezoneOffset();
  const clock = new Date(time.getTime() + offset * MINUTE_MS).toISOString().slice(0, 19);
  const distance = new Date(Math.abs(offset) * MINUTE_MS).toISOString().slice(11, 16);
  return `${clock}${offset < 0 ? '-' : '+'}${distance}`;
}

/** Spells a time in full. Obsidian's date picker drops the seconds and the offset: that time is the local one. */
export function parseTimestamp(text: string): string | undefined {
  const [, date, minute = '00:00', second = ':00', offset] = TIMESTAMP.exec(text) ?? [];
  if (date === undefined || !isCalendarDate(date)) return undefined;
  const timestamp = `${date}T${minute}${second}${offset?.replace(/(\d\d)(\d\d)/, '$1:$2') ?? ''}`;
  if (Number.isNaN(Date.parse(timestamp))) return undefined;
  return offset ? timestamp : localTimestamp(new Date(timestamp));
}

/** `Date` takes the 31st of February for a day in March. */
function isCalendarDate(date: string): boolean {
  return new Date(date).getUTCDate() === Number(date.slice(8));
}

/** The ISO week of the date that `text` starts with, as `2026-W30`. A week belongs to the year of its Thursday. */
export function isoWeekOf(text: string): string {
  const day = new Date(text.slice(0, 10));
  const thursday = new Date(day.getTime() + (4 - (day.getUTCDay() || 7)) * DAY_MS);
  const year = thursday.getUTCFullYear();
  const week = Math.floor((thursday.getTime() - Date.UTC(year, 0, 1)) / (7 * DAY_MS)) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

export function isOlderThan(timestamp: string, days: number, now: Date): boolean {
  return now.getTime() - Date.parse(timestamp) > days * DAY_MS;
}
