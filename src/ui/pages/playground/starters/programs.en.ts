/** The files in examples/starters are in English, so nothing in them is replaced. */
export const en = { lock: {}, counter: {}, 'cache-aside': {}, 'rate-limiter': {}, queue: {} }
