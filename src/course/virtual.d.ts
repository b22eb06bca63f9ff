// Made by scripts/course.ts.
declare module 'virtual:course' {
  /** In the course's order. */
  export const OUTLINES: readonly import('./lesson.ts').Outline[]
  export const LESSONS: Readonly<
    Record<
      string,
      () => Promise<{ LESSON: import('./lesson.ts').MadeLesson; ANSWERERS: import('./lesson.ts').Answerers }>
    >
  >
}
