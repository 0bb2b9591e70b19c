/** Starts the names of the events by which this world talks to Pillion's helpers in the page's own. */
export const CHANNEL = `e${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
