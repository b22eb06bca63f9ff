/** The pictures that a figure may use, each with the parts that it can be cut down to. */
export const PICTURE_PARTS = {
  timeline: [],
  cluster: ['keys', 'timers', 'slots', 'offsets'],
  recipe: ['listing', 'data'],
  load: ['expiry', 'attack', 'answers', 'database', 'queue', 'latency'],
  bloom: ['sentence', 'mistakes', 'filter', 'cards', 'measured', 'theory'],
  expiry: ['table', 'pass', 'freed'],
  eviction: ['hits', 'choice'],
} as const

export type FigurePicture = keyof typeof PICTURE_PARTS
export type PartOf<Picture extends FigurePicture> = (typeof PICTURE_PARTS)[Picture][number]
