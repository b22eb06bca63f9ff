import { inEachLanguage, type Wording } from '../scenario/text/wording.ts'

/** This machine could not provide or keep up real servers. The message tells a person why. */
export class SetupError extends Error {
  readonly wording: Wording

  /** Plain English will do for what only the command line shows. */
  constructor(why: Wording | string) {
    const wording = typeof why === 'string' ? inEachLanguage(() => why) : why
    super(wording.en)
    this.wording = wording
  }
}
