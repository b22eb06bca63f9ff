/** The worker inherits this. It may compile code, and load nothing from anywhere. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:"

// A document could navigate, prefetch or open WebRTC, whatever its policy. So this one only starts the worker.
const DOCUMENT = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>
  onmessage = ({ source, data, ports }) => {
    if (source !== parent) return
    onmessage = null
    window.worker = new Worker(URL.createObjectURL(new Blob([data], { type: 'text/javascript' })))
    worker.onerror = (event) => event.preventDefault()
    worker.postMessage(null, ports)
  }
</script>`

/**
 * Runs `script` in a worker with an origin of its own, which has no storage and no way to the page but the port that
 * this gives. The worker's first message brings it the other end. It ends with `signal`.
 */
export function startIsolated(script: string, signal: AbortSignal): MessagePort {
  const { port1, port2 } = new MessageChannel()
  const frame = document.createElement('iframe')
  frame.sandbox.add('allow-scripts')
  frame.hidden = true
  frame.srcdoc = DOCUMENT
  frame.addEventListener('load', () => frame.contentWindow!.postMessage(script, '*', [port2]), { once: true })
  document.body.append(frame)
  signal.addEventListener('abort', () => {
    port1.close()
    frame.remove()
  })
  return port1
}
