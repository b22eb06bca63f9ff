export const en = {
  heading: 'Change it',
  reset: 'Reset',
  seed: 'Seed',
  nextSeed: 'Next seed',
  exact: '{label}: exact value',
  units: { ms: 'ms', perSecond: '/s', bytes: 'B', switch: '', count: '', ratio: '' },
}
