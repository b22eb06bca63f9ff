export type Format = 'ts' | 'esm' | 'cjs'

export interface Version {
  readonly major: number
  readonly minor: number
}

/** The binding, as `import` writes it, and the module. */
type Import = readonly [binding: string, from: string]

interface Template {
  readonly imports: readonly Import[]
  /** `: Context` is left out of JavaScript. */
  readonly functions: string
  readonly fields: string
}

/** `connect` is an expression for a ready client, and `setUp` is what it needs. */
function counter(imports: readonly Import[], connect: string, setUp = ''): Template {
  return {
    imports,
    functions: `${setUp}// Each client is a process of its own. Import your own modules, and call them here.
async function like({ servers, params, sleep, note }: Context) {
  const redis = ${connect}
  for (let i = 0; i < params.likes; i++) {
    try {
      await redis.incr('likes')
      note('liked')
    } catch {
      note('failed')
    }
    await sleep(10)
  }
}`,
    fields: `params: { likes: 20 },
  clients: { A: like, B: like },
  // This runs last, when the faults are over.
  async verify({ servers, notes }) {
    const redis = ${connect}
    const counted = Number(await redis.get('likes'))
    const liked = notes.filter(({ name }) => name === 'liked').length
    assert.equal(counted, liked, \`Redis counts \${counted} likes, but \${liked} were confirmed\`)
  },`,
  }
}

function queue(library: Import, open: string, add: string, work: string): Template {
  return {
    imports: [library],
    functions: `// Each client is a process of its own. Import your own modules, and call them here.
async function producer({ servers, params, note }: Context) {
  const queue = ${open}.on('error', () => {})
  for (let id = 1; id <= params.mails; id++) {
    try {
      await ${add}
      note('queued', id)
    } catch {
      note('refused', id)
    }
  }
}

// A process lives on after its function has returned.
function worker({ servers, sleep, note }: Context) {
${work}
}`,
    fields: `params: { mails: 3 },
  clients: { producer, worker },
  // This runs last, when the faults are over. The wait, in simulated time, lets stalled jobs come back.
  async verify({ notes, sleep }) {
    await sleep(120_000)
    for (const { value: id } of notes.filter(({ name }) => name === 'queued')) {
      const times = notes.filter(({ name, value }) => name === 'sent' && value === id).length
      assert.equal(times, 1, \`Mail \${id} was sent \${times} times\`)
    }
  },`,
  }
}

const SEND = `async (job) => {
    note('sent', job.data.id)
    await sleep(100)
  }`

/** By package, in the order of preference. */
export const TEMPLATES = {
  // Only the named export has the right type under every module resolution, and it came in 5.2.5.
  ioredis: ({ major, minor }: Version) =>
    counter(
      [[major > 5 || (major === 5 && minor > 2) ? '{ Redis }' : 'Redis', 'ioredis']],
      "new Redis(servers.master).on('error', () => {})",
    ),
  redis: ({ major }: Version) =>
    major >= 4
      ? counter([['{ createClient }', 'redis']], 'await connect(servers)', CONNECT)
      : counter(
          [
            ['{ promisify }', 'node:util'],
            ['{ createClient }', 'redis'],
          ],
          'connect(servers)',
          CONNECT_WITH_CALLBACKS,
        ),
  bullmq: () =>
    queue(
      ['{ Queue, Worker }', 'bullmq'],
      "new Queue('mail', { connection: servers.master })",
      "queue.add('send', { id })",
      `  new Worker('mail', ${SEND}, { connection: servers.master }).on('error', () => {})`,
    ),
  bull: () =>
    queue(
      ['Queue', 'bull'],
      "new Queue('mail', { redis: servers.master })",
      'queue.add({ id })',
      `  const queue = new Queue('mail', { redis: servers.master }).on('error', () => {})\n  queue.process(${SEND})`,
    ),
} satisfies Record<string, (version: Version) => Template>

const CONNECT = `async function connect({ master }: Context['servers']) {
  const redis = createClient({ socket: master }).on('error', () => {})
  await redis.connect()
  return redis
}

`

const CONNECT_WITH_CALLBACKS = `function connect({ master }: Context['servers']) {
  const redis = createClient(master).on('error', () => {})
  return { incr: promisify(redis.incr).bind(redis), get: promisify(redis.get).bind(redis) }
}

`

export type Library = keyof typeof TEMPLATES

export function scenarioText(library: Library, version: Version, format: Format): string {
  const { imports, functions, fields } = TEMPLATES[library](version)
  const all: Import[] = [
    ['assert', 'node:assert/strict'],
    [`{ defineScenario, single${format === 'ts' ? ', type Context' : ''} }`, 'faultline'],
    ...imports,
  ]
  const lines = all.map(([binding, from]) =>
    format === 'cjs' ? `const ${binding} = require('${from}')` : `import ${binding} from '${from}'`,
  )
  return `${lines.join('\n')}

${format === 'ts' ? functions : functions.replaceAll(/: Context(\['servers'\])?/g, '')}

${format === 'cjs' ? 'module.exports =' : 'export default'} defineScenario({
  // Or replicas(2), independent(5), sentinel() or cluster(). Without appendonly, a restart loses all data.
  topology: single({ config: { appendonly: 'yes' } }),
  ${fields}
})
`
}
