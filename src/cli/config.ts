import { createReadStream } from 'node:fs'
import { text as readAll } from 'node:stream/consumers'
import type { Command } from 'commander'
import type { Scenario } from '../scenario/scenario.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import type { Language } from '../scenario/text/phrase.ts'
import {
  asFiles,
  keptBy,
  MOST_CONFIG_BYTES,
  readUserConfig,
  type ConfigFile,
  type UserConfig,
} from '../source/config/read-config.ts'
import { settingNotes } from '../source/config/notes.ts'
import { reviewOf, type Remark, type Review } from '../source/config/review.ts'
import { en } from '../source/config/text.en.ts'
import { zh } from '../source/config/text.zh.ts'
import { printable } from './output.ts'

export interface ConfigFlags {
  /** What `--config` and `--setting` gave, in the order in which it applies. */
  readonly configFiles?: readonly ConfigFile[]
  readonly lang?: Language
}

const WIDTH = 110

/** Each file is read once, before the command starts, since it may be a pipe. */
export function withConfig(command: Command): Command {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]
  // Comments may be in any encoding, and Redis reads none of them.
  const read = async (name: string): Promise<ConfigFile> => ({
    name,
    text: await readAll(createReadStream(name, { end: MOST_CONFIG_BYTES + 3 })).catch((error: Error) =>
      command.showHelpAfterError(false).error(`faultline: Could not read ${name}: ${error.message}`),
    ),
  })
  return command
    .option('--config <file>', 'apply a redis.conf or sentinel.conf; may be repeated', collect)
    .option('--setting <line>', 'apply one line of such a file, after the files; may be repeated', collect)
    .hook('preAction', async () => {
      const { config = [], setting = [] } = command.opts<{ config?: string[]; setting?: string[] }>()
      const files = [...(await Promise.all(config.map(read))), ...asFiles('--setting', setting)]
      if (files.length > 0) command.setOptionValue('configFiles', files)
    })
}

export function userConfigOf({ source }: Scenario, { configFiles = [] }: ConfigFlags): UserConfig {
  return readUserConfig(configFiles, keptBy(source && 'script' in source ? source.script : undefined))
}

/** Undefined if the user gave no configuration. */
export function reviewFor(setup: Setup, flags: ConfigFlags): Review | undefined {
  return flags.configFiles && reviewOf(userConfigOf(setup.scenario, flags), setup, flags.lang ?? 'en')
}

/** For a command that prints no transcript: says which of a script's own settings are not modelled, and gives that. */
export function noteSettings(setup: Setup): object[] | undefined {
  const { script } = planOf(setup)
  const notes = script ? settingNotes(script, 'en') : []
  for (const { line, text } of notes) console.error(`Line ${line}: ${text}`)
  return notes.length > 0 ? notes : undefined
}

export function reviewAsJson({ applied, remarks }: Review): object {
  const listed = (hasNoEffect: boolean): object[] =>
    remarks
      .filter((remark) => remark.hasNoEffect === hasNoEffect)
      .flatMap(({ lines, why, reason }) => lines.map((line) => ({ ...line, why, reason })))
  return { applied, warnings: listed(false), noEffect: listed(true) }
}

function wrapped(items: readonly string[]): string[] {
  const rows: string[] = []
  for (const item of items) {
    if (rows.length > 0 && rows.at(-1)!.length + item.length < WIDTH) rows.push(`${rows.pop()}, ${item}`)
    else rows.push(`    ${item}`)
  }
  return rows
}

/** The reviews of several runs are told as one. `run` is named beside what is not true of them all. */
export function tellReviews(reviews: readonly (Review & { run?: string })[], language: Language): string[] {
  if (reviews.length === 0) return []
  const text = { en, zh }[language]
  const merged = (partsOf: (review: Review) => string[][]): string[] => {
    const runsByPart = new Map<string, string[]>()
    for (const review of reviews)
      for (const part of partsOf(review).map((rows) => rows.join('\n')))
        runsByPart.set(part, [...(runsByPart.get(part) ?? []), `[${review.run}]`])
    return [...runsByPart].flatMap(([part, runs]) => [
      part,
      ...(runs.length < reviews.length ? wrapped(runs) : []),
    ])
  }
  const told = ({ reason, lines }: Remark): string[] => [
    `  ${reason}`,
    ...wrapped([...new Set(lines.map(({ name }) => name))]),
  ]
  const remarks = (hasNoEffect: boolean): string[] =>
    merged((review) => review.remarks.filter((each) => each.hasNoEffect === hasNoEffect).map(told))
  const applied = merged((review) => review.applied.map((line) => [`  ${line}`]))
  const idle = remarks(true)
  return [
    ...(applied.length > 0 ? [text.applied, ...applied, ...remarks(false)] : [text.noneApplied]),
    ...(idle.length > 0 ? [text.noEffect, ...idle] : []),
    '',
  ].map(printable)
}
