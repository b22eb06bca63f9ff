import { PAST_LIMIT, sizeOf } from '../../resp/limits.ts'
import { isError, type Command, type Reply } from '../../resp/reply.ts'
import type { Machine } from './machine.ts'

/** Past this much text, everything is forgotten. */
const MOST_CHARACTERS = 2 ** 21
/** An evaluation is remembered only this far, so a long or large one costs little extra. */
const MOST_CHARACTERS_EACH = 2 ** 14
/** What an entry takes besides its text. */
const ENTRY_CHARACTERS = 128

/** What the code did next, by what it had just been given: first its inputs, then each answer. */
type Moves = Map<string, Move>
type Move = { readonly request: Command; readonly next: Moves } | { readonly outcome: Reply }

export interface Answer {
  readonly reply: Reply
  readonly chargedSteps: number
}

/**
 * A machine starts each evaluation as new, so the same inputs and answers always lead to the same requests and
 * outcome. This one remembers them, and runs the real one only on a path that it has not seen. Every request is still
 * served, once. It spares the compiler, which takes most of a short script's time.
 */
export function memoize(machine: Machine): Machine {
  const firstMoves: Moves = new Map()
  const textIds = new Map<string, number>()
  let characters = 0
  let chargedSteps = 0

  /** Keeps the driver and the script, which every evaluation has, out of the keys. */
  function idOf(text: string): number {
    if (!textIds.has(text)) {
      textIds.set(text, textIds.size)
      characters += text.length + ENTRY_CHARACTERS
    }
    return textIds.get(text)!
  }

  function evaluate(code: string, keys: Command, args: Command, serve?: (words: Command) => Reply): Reply {
    if (characters > MOST_CHARACTERS) {
      firstMoves.clear()
      textIds.clear()
      characters = 0
    }
    const inputs = [code, ...keys, ...args]
    let room = inputs.reduce((left, text) => left - text.length - ENTRY_CHARACTERS, MOST_CHARACTERS_EACH)
    let moves = firstMoves
    let given = room > 0 ? `${keys.length} ${inputs.map(idOf).join()}` : ''

    function ask(request: Command): Answer {
      chargedSteps = 0
      const answer = { reply: serve!(request), chargedSteps }
      if (room > 0 && sizeOf(answer.reply, room) > room) room = 0
      if (room > 0) {
        given = JSON.stringify(answer, spellBigInt)
        room -= given.length
      }
      return answer
    }

    function remember(move: Move, content: Reply): void {
      if (room > 0 && sizeOf(content, room) > room) room = 0
      if (room <= 0) return
      const size = JSON.stringify(content, spellBigInt).length + ENTRY_CHARACTERS
      room -= size
      if (room <= 0) return
      moves.set(given, move)
      characters += given.length + size
      if ('next' in move) moves = move.next
    }

    const answered: Answer[] = []
    for (let move; room > 0 && (move = moves.get(given)); moves = move.next) {
      if ('outcome' in move) return move.outcome
      answered.push(ask(move.request))
    }

    // The machine first catches up with the requests that have been served already.
    const outcome = machine.evaluate(code, keys, args, (request) => {
      let answer = answered.shift()
      if (!answer) {
        remember({ request, next: new Map() }, request)
        answer = ask(request)
      }
      machine.charge(answer.chargedSteps)
      return answer.reply
    })
    // Exhaustion of anything but steps may depend on how much of JavaScript's stack was left.
    if (!isError(outcome) || outcome === PAST_LIMIT['too-long-lua']) remember({ outcome }, outcome)
    return outcome
  }

  return { evaluate, charge: (steps) => void (chargedSteps += steps) }
}

function spellBigInt(_name: string, value: unknown): unknown {
  return typeof value === 'bigint' ? { bigint: `${value}` } : value
}
