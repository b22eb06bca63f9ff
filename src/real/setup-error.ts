/** This machine could not provide or keep up real servers. The message tells a person why. */
export class SetupError extends Error {}
