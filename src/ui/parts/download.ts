export function download(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content)
  Object.assign(document.createElement('a'), { href, download: fileName }).click()
  URL.revokeObjectURL(href)
}

export function downloadProgram({ name, text }: { name: string; text: string }): void {
  download(new Blob([text], { type: 'application/octet-stream' }), name)
}
