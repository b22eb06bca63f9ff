import { formatFault } from '../../faults/notation.ts'

const namesOf = ({ names }) => names.split(', ')
const faultsAt = (trace, { events }) => events.map((id) => trace.event(id).detail)

/** Each named one suffers a fault of this kind, at the beat's own moment. */
const strikes = (kind) => (trace, beat) =>
  namesOf(beat.values).every((name) =>
    trace
      .all('fault', name)
      .some(({ atUs, detail }) => detail.kind === kind && Math.abs(atUs - beat.atUs) < 500),
  )

/** What a node's disk and keys looked like in the instant of its restart. */
function restartOf(trace, { values: { node }, atUs, events: [id] }) {
  const isThen = (event) => event.atUs === atUs && event.id > id
  const disks = trace.all('disk', node)
  return {
    isRestart: trace.event(id).detail.kind === 'restart' && trace.event(id).lane === node,
    hasKeys: trace.all('key', node).some((event) => isThen(event) && 'value' in event.detail),
    lost:
      (disks.findLast((each) => each.id < id)?.detail.applied ?? 0) -
        (disks.find(isThen)?.detail.applied ?? NaN) || 0,
  }
}

const becomesMaster = (trace, { values: { node }, atUs }) =>
  trace
    .all('node', node)
    .some((state) => state.detail.role === 'master' && state.id > 0 && state.atUs > 0 && state.atUs <= atUs)

const shifts = (sign) => (trace, beat) =>
  faultsAt(trace, beat).every(
    ({ target, offsetMs }) => target === beat.values.name && offsetMs === sign * beat.values.offsetMs,
  )

const lags = (trace, beat) =>
  faultsAt(trace, beat).every((fault) =>
    ['from', 'to', 'delayMs'].every((name) => fault[name] === beat.values[name]),
  )

const isClient = (trace, lane) =>
  trace.data.lanes.some(({ name, kind }) => name === lane && kind === 'client')

/** `clienthood` is whether those cut off are clients, each answer once. */
const cutsOff = (clienthood) => (trace, beat) => {
  const { nodes } = faultsAt(trace, beat)[0]
  const found = [false, true].filter((answer) => nodes.some((name) => isClient(trace, name) === answer))
  return nodes.join(', ') === beat.values.names && found.join() === clienthood.join()
}

/** No fault of these kinds outlasts the heal. */
const ends =
  (kinds) =>
  (trace, { atUs, events: [heal] }) =>
    trace
      .all('fault')
      .every(({ id, detail, endUs }) => id > heal || !kinds.includes(detail.kind) || endUs <= atUs)

/** What each shared beat claims. Where it can, a claim reads other events than the narrator did. */
const CLAIMS = {
  'run.crash': strikes('crash'),
  'run.gives-up': strikes('crash'),
  'run.shutdown': strikes('crash'),
  'run.power-cut': strikes('power-cut'),
  'run.pause': strikes('pause'),
  'run.resume': strikes('resume'),
  'run.reset': strikes('reset'),
  'run.disk-full': strikes('disk-full'),
  'run.restart-client': (trace, beat) =>
    restartOf(trace, beat).isRestart && isClient(trace, beat.values.node),
  'run.restart': (trace, beat) => restartOf(trace, beat).isRestart,
  'run.restart-empty': (trace, beat) => restartOf(trace, beat).isRestart && !restartOf(trace, beat).hasKeys,
  'run.restart-loaded': (trace, beat) => restartOf(trace, beat).isRestart && restartOf(trace, beat).lost <= 0,
  'run.restart-behind': (trace, beat) => restartOf(trace, beat).lost === beat.values.lost,
  'run.partition': cutsOff([false]),
  'run.partition-clients': cutsOff([true]),
  'run.partition-mixed': cutsOff([false, true]),
  'run.lag': lags,
  'run.no-lag': lags,
  'run.clock-ahead': shifts(1),
  'run.clock-right': shifts(0),
  'run.clock-behind': shifts(-1),
  'run.heal': ends(['lag', 'partition']),
  'run.heal-disks': ends(['disk-full']),
  'run.heal-all': ends(['lag', 'partition', 'disk-full']),
  'run.sentinel-promotes': becomesMaster,
  'run.cluster-promotes': becomesMaster,
  'run.members-elect': (trace, { values: { node }, atUs }) =>
    trace.latest('member', node, atUs).detail.role === 'leader',
  'run.endless-script': (trace, { values: { node } }) => trace.all('condition', node).length > 0,
  'run.left-frozen': (trace, { values: { client } }) =>
    trace.all('fault', client).some(({ detail, fate }) => detail.kind === 'pause' && fate === 'open'),
  'run.cut-short': (trace, { values: { endMs } }) => endMs * 1000 === trace.data.endUs,
}

/** The added faults that were staged, and that no beat points at. */
function untoldFaults({ setup, trace, story }) {
  const told = new Set(story.flatMap(({ events }) => events))
  const added = setup.faults.map(formatFault)
  return trace
    .all('fault')
    .filter(({ id }) => !told.has(id))
    .map(({ detail, atUs }) => formatFault({ ...detail, atMs: atUs / 1000 }))
    .filter((fault) => added.includes(fault))
}

/** The shared beats of a model's run that its trace does not bear out, and the added faults that its story omits. */
export function untruthsOf(run) {
  return [
    ...run.story
      .filter((beat) => beat.key.startsWith('run.') && !CLAIMS[beat.key](run.trace, beat))
      .map(({ key, values }) => `${key} is false of ${JSON.stringify(values)}`),
    ...untoldFaults(run).map((fault) => `${fault} is not told`),
  ]
}
