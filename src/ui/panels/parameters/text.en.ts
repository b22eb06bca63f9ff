export const en = {
  heading: 'Change it',
  reset: 'Reset',
  seed: 'Seed',
  nextSeed: 'Next seed',
  exact: '{label}: exact value',
  on: 'On',
  off: 'Off',
  units: { ms: 'ms', perSecond: '/s', bytes: 'B', count: '', ratio: '%', any: '' },
}
