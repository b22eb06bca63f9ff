/**
 * What a sentence of a lesson may point at, and what a mark of a picture is about. A mark lists its topics in its
 * `data-about` attribute, separated by spaces, and lights up with every sentence that names one of them.
 */
export type Topic = `${'lane' | 'key' | 'message' | 'bit' | 'part'}:${string}`

/** A topic is one word of an attribute, and goes into a selector. */
function word(name: string): string {
  return name.replace(/[^\w:.{}@-]/g, '_')
}

export function laneTopic(lane: string): Topic {
  return `lane:${word(lane)}`
}

export function keyTopic(key: string): Topic {
  return `key:${word(key)}`
}

/** A request and its answer go by the request's command, with and without its sender: `message:DEL`, `message:A:DEL`. */
export function messageTopics({ lane, command }: { lane: string; command: string }): Topic[] {
  return command === '' ? [] : [`message:${word(command)}`, `message:${word(lane)}:${word(command)}`]
}

export function bitTopic(bit: number): Topic {
  return `bit:${bit}`
}

/** One of a picture's `PICTURE_PARTS`. */
export function partTopic(part: string): Topic {
  return `part:${part}`
}

/** What a link of a lesson points at, as in `[B](lane:B)`. Undefined for a link that leads somewhere. */
export function topicOf(href: string): Topic | undefined {
  return /^(lane|key|message|bit|part):/.test(href) ? (word(href) as Topic) : undefined
}

/** The attribute, to spread on an element. */
export function about(...topics: Topic[]): { 'data-about'?: string } {
  return { 'data-about': topics.join(' ') || undefined }
}
