const PREFIX = 'faultline.progress.'
const VERSION = 1

export interface Progress {
  /** Whether the latest pick was right, by figure. */
  readonly predictions: Readonly<Record<string, boolean>>
  readonly isSolved: boolean
}

const NONE: Progress = { predictions: {}, isSolved: false }

/** An entry for each lesson. One that this release cannot read, such as a later version's, is left alone. */
export class ProgressBook {
  /** What could not be stored. It lasts as long as the page. */
  private readonly unstored = new Map<string, Progress>()
  /** Even naming a storage throws where it is blocked. */
  private readonly storage: () => Storage

  constructor(storage: () => Storage) {
    this.storage = storage
  }

  of(lessonId: string): Progress {
    return this.unstored.get(lessonId) ?? this.stored(lessonId) ?? NONE
  }

  note(lessonId: string, news: Partial<Progress>): void {
    const before = this.of(lessonId)
    const progress = { ...before, ...news, predictions: { ...before.predictions, ...news.predictions } }
    this.unstored.set(lessonId, progress)
    if (!this.stored(lessonId)) return
    try {
      this.storage().setItem(PREFIX + lessonId, JSON.stringify({ version: VERSION, ...progress }))
      this.unstored.delete(lessonId)
    } catch {
      // The storage is full, and the lesson goes on without it.
    }
  }

  forget(lessonId: string): void {
    this.unstored.delete(lessonId)
    if (this.stored(lessonId)) this.storage().removeItem(PREFIX + lessonId)
  }

  /** Undefined if the entry cannot be read, and so must not be written. */
  private stored(lessonId: string): Progress | undefined {
    try {
      const json = this.storage().getItem(PREFIX + lessonId)
      if (json === null) return NONE
      const { version, predictions, isSolved } = JSON.parse(json) as Progress & { version: unknown }
      return version === VERSION
        ? { predictions: { ...predictions }, isSolved: isSolved === true }
        : undefined
    } catch {
      return undefined
    }
  }
}

export const progressBook = new ProgressBook(() => localStorage)
