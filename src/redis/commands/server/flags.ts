// Sets of flags that many commands of this family share.
export const ANY_TIME = ['loading', 'stale'] as const
export const QUICK = [...ANY_TIME, 'fast'] as const
export const NO_SCRIPT = [...ANY_TIME, 'noscript'] as const
export const ADMIN = [...NO_SCRIPT, 'admin'] as const
