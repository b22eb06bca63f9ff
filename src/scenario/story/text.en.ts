/** Phrases that every scenario has. One of its own with the same key takes a phrase's place. */
export const sharedEn = {
  'unknown.title': 'This run cannot tell',
  'unknown.frozen':
    '{client} was frozen with work left, and never resumed. Add a resume for it, or remove the pause.',
  'unknown.cut-short':
    'The run was stopped at its limit of {endMs}, with work left. Change whichever fault or parameter holds the work up.',
  'unknown.ran-twice':
    '{client} was restarted, and this scenario’s check counts on its program running only once. Remove that restart.',
  'unknown.cut-off':
    '{client} was cut off from servers to the end, so its failures say nothing about them. Add a heal.',
  'altered.name': '{name} (changed)',
  'altered.summary':
    'With these values, this is no longer what “{name}” stands for. Reset them to get it back.',

  'run.crash': '{names} {count|crashes|crash}.',
  'run.gives-up': '{names} exits: it has a write that it can neither refuse nor put on its full disk.',
  'run.shutdown': '{names} shuts down, as a client told it to.',
  'run.power-cut': '{names} {count|loses|lose} power.',
  'run.pause': '{names} {count|freezes|freeze}.',
  'run.resume': '{names} {count|runs|run} again.',
  'run.restart': '{node} starts again.',
  'run.restart-client': '{node} starts again as a new process, from the top of its program.',
  'run.restart-empty': '{node} starts again, and loads nothing from disk. Any data that it held is gone.',
  'run.restart-loaded': '{node} starts again, and loads what is on its disk.',
  'run.restart-behind':
    '{node} starts again and loads its disk, which lacks its last {lost} {lost|write|writes}.',
  'run.partition': '{names} {count|is|are} cut off from the other servers. Clients still reach both sides.',
  'run.partition-clients': '{names} {count|is|are} cut off from every server.',
  'run.partition-mixed':
    '{names} are cut off from the other servers. Any other client still reaches both sides.',
  'run.reset': 'Any connection that {names} has to a server is reset, and what was on its way is lost.',
  'run.disk-full': 'The disk of {names} is full: from now on, writes to it fail.',
  'run.lag': 'From now on, what {from} sends to {to} takes {delayMs} longer.',
  'run.no-lag': 'From now on, what {from} sends to {to} has no extra delay.',
  'run.clock-ahead': '{name}’s clock is now {offsetMs} ahead.',
  'run.clock-behind': '{name}’s clock is now {offsetMs} behind.',
  'run.clock-right': '{name}’s clock now shows the true time.',
  'run.heal': 'The network heals: every partition and lag ends.',
  'run.heal-disks': 'Every full disk has room again.',
  'run.heal-all': 'Every partition and lag ends, and every full disk has room again.',
  'run.sentinel-promotes': 'The Sentinels promote {node} to master.',
  'run.cluster-promotes': '{node} becomes a master, and takes over its old master’s slots.',
  'run.members-elect': 'The lock service elects {node} as its leader.',
  'run.endless-script':
    'The Lua script on {node} passes Faultline’s limit on steps, and is taken to be endless.',
  'run.left-frozen': 'The run ends with {client} still frozen, and its work unfinished.',
  'run.cut-short': 'The run is stopped at its limit of {endMs}, before everything has finished.',
}
