/** What `#rare-families` means in a browser, which fetches those commands only for a run that sends one. */
export const RARE_FAMILIES = undefined
