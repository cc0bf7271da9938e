/** @type {(count: number, noun: string) => string} Such as "2 bots". */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
