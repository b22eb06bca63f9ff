import { createRequire } from 'node:module'
import type { Command } from '../src/resp/reply.ts'

type Client = Record<string, (...args: string[]) => Promise<unknown>>

// It ships no types.
const RedisMock = createRequire(import.meta.url)('ioredis-mock') as new () => Client

/** `ioredis-mock`, used as its README shows: a method for each command, and each call awaited. */
export class Mock {
  private readonly client = new RedisMock()

  /** The calls are made ready here, so that the function which is timed only makes them. */
  prepare(commands: readonly Command[], consume: (reply: unknown) => void): () => Promise<void> {
    // It gets strings of its own, since the engine rewrites one that is used as a property's name.
    const calls = commands.map(([name, ...args]) => ({
      method: name!.toLowerCase(),
      args: args.map((word) => Buffer.from(word).toString()),
    }))
    return async () => {
      for (const { method, args } of calls) consume(await this.client[method]!(...args))
    }
  }
}
