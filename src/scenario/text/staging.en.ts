export const stagingEn = {
  'lock-service': 'The lock service ({members}) is an abstract model, with no real process to run.',
  'power-cut':
    'The power-cut of {node} cannot be staged: when a process is killed, the kernel still writes out what was not yet synced.',
  skew: 'The skew of {node}’s clock cannot be staged: a real redis-server reads the clock that the whole machine shares.',
  'cluster-disk':
    'The disk-full of {node} cannot be staged in a cluster: the limit that stands for a full disk would also stop it from rewriting nodes.conf in place, and so end it.',
  'slow-disk':
    "The slow disk of {node} (fsyncMs) cannot be staged: a real fsync takes as long as this machine's disk does.",
}
