export function startWorker(path: string): Worker {
  const url = new URL(path, location.href)
  if (window.origin !== 'null') return new Worker(url, { type: 'module' })
  // A sandboxed frame has no origin, so it may start a worker only from a blob. That may import the real one.
  const loader = `onmessage = (job) => import(${JSON.stringify(url)}).then(() => onmessage(job), reportError)`
  return new Worker(URL.createObjectURL(new Blob([loader], { type: 'text/javascript' })))
}
